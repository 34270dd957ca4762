{{- $old := lookup "v1" "Secret" .Release.Namespace "tls" }}
apiVersion: v1
kind: Secret
metadata: {name: tls}
data:
  ca: {{ if $old }}{{ index $old.data "ca" }}{{ else }}{{ (genCA "x" 1).Cert | b64enc }}{{ end }}
