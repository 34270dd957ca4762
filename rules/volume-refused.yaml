id: volume-refused
severity: warning
summary: A volume is of a type that the kubelet no longer mounts.
why: >
  The API keeps the fields of volume plugins that were removed, so the server accepts them in a pod and in a
  PersistentVolume. They are gitRepo from 1.33, unless the gate GitRepoVolumeDriver is on; cephfs and rbd from 1.31; and
  glusterfs, flocker, quobyte, storageos, scaleIO and photonPersistentDisk in every version that preroll covers.
fix: >
  Use the CSI driver of that storage. For gitRepo, clone into an emptyDir with an init container.
fires:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          volumes: [{name: data, glusterfs: {endpoints: gluster, path: data}}]
          containers:
            - name: web
              image: web:1.4
silent:
  manifest: |
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web}
    spec:
      selector: {matchLabels: {app: web}}
      template:
        metadata: {labels: {app: web}}
        spec:
          volumes: [{name: data, emptyDir: {}}]
          containers:
            - name: web
              image: web:1.4
