- case: the generator has no namespace
  says: give the generator the namespace of this Deployment
- case: the name has no hash
  edit: {"literals:": "options: {disableNameSuffixHash: true}, literals:"}
- case: a field that kustomize does not know
  edit: {"[../base]": "[release.yaml]"}
  files:
    prod/release.yaml: |
      apiVersion: helm.toolkit.fluxcd.io/v2
      kind: HelmRelease
      metadata: {name: web}
      spec: {valuesFrom: [{kind: ConfigMap, name: settings}]}
  says: nameReference
