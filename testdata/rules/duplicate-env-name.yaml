- case: it cites the first entry
  says: '"MODE" is already set at new/web.yaml:13'
- case: names differ in case
  edit: {"MODE, value: b": "mode, value: b"}
- case: another container
  edit: {"            - {name: MODE, value: b}": "        - {name: side, image: 'side:1', env: [{name: MODE, value: b}]}"}
