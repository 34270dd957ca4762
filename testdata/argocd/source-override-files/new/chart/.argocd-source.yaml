helm:
  parameters:
    - name: tag
      value: 2.1.0
