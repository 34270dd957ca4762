helm:
  parameters:
    - name: tag
      value: 3.0.0
