- case: the same selector
  edit: {"web:1.4": "web:1.5"}
  says: takes the place of Deployment "web"
- case: the same containers
  edit: {"app: web": "app: shop"}
  says: its 3 pods
- case: an unrelated workload
  edit: {"app: web": "app: shop", "web:1.4": "shop:1"}
- case: the old one had no pods
  old: {"replicas: 3": "replicas: 0"}
