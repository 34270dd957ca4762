id: encrypted-values
severity: note
summary: An object is encrypted with SOPS, so its values were not checked.
why: >
  Flux or a plugin decrypts it and drops the sops block before the cluster sees it. Its names, keys and fields are
  checked; what the values will be is not known.
fix: >
  Nothing is wrong. To check the values too, pipe the output of sops --decrypt into preroll lint -.
fires:
  manifest: |
    apiVersion: v1
    kind: Secret
    metadata: {name: db}
    data:
      password: ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]
    sops:
      mac: ENC[AES256_GCM,data:AAAA,iv:AAAA,tag:AAAA,type:str]
silent:
  manifest: |
    apiVersion: v1
    kind: Secret
    metadata: {name: db}
    data:
      password: ZXhhbXBsZQ==
