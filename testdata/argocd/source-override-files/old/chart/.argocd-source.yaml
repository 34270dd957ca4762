helm:
  parameters:
    - name: tag
      value: 2.0.0
