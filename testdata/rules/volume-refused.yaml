- case: a plugin that is long gone
  says: since Kubernetes 1.26 the kubelet does not mount glusterfs volumes
- case: gitRepo
  edit: &git {"glusterfs: {endpoints: gluster, path: data}": "gitRepo: {repository: code.git}"}
  says: init container
- case: gitRepo before 1.33
  edit: *git
  args: [--kubernetes-version=1.32]
- case: gitRepo with its gate on
  edit: *git
  args: [--kubernetes-version=1.34, --feature-gates=GitRepoVolumeDriver=true]
- case: a PersistentVolume
  edit: &none {"glusterfs: {endpoints: gluster, path: data}": "emptyDir: {}"}
  add: &ceph |
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: files}
    spec: {capacity: {storage: 1Gi}, accessModes: [ReadWriteMany], cephfs: {monitors: [ceph]}}
  says: since Kubernetes 1.31
- case: the same before 1.31
  edit: *none
  add: *ceph
  args: [--kubernetes-version=1.30]
