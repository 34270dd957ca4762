apiVersion: v1
kind: Pod
metadata: {name: ports}
spec:
  restartPolicy: OnFailure
  activeDeadlineSeconds: 600
  serviceAccountName: web
  priorityClassName: high
  runtimeClassName: sandbox
  preemptionPolicy: Never
  imagePullSecrets: [{name: registry}]
  readinessGates: [{conditionType: example.com/ready}]
  schedulingGates: [{name: example.com/quota}]
  initContainers: [{name: setup, image: "setup:1", ports: [{containerPort: 80, hostPort: 8080}]}]
  containers:
    - name: web
      image: web:1.4
      imagePullPolicy: IfNotPresent
      terminationMessagePolicy: File
      ports:
        - {name: http, containerPort: 80, hostPort: 8080, protocol: TCP, hostIP: 192.0.2.1}
        - {name: dns, containerPort: 53, hostPort: 8080, protocol: UDP}
---
apiVersion: v1
kind: Pod
metadata: {name: host-network}
spec:
  hostNetwork: true
  hostPID: true
  hostIPC: false
  shareProcessNamespace: false
  nodeName: node-1
  dnsPolicy: None
  dnsConfig: {nameservers: [192.0.2.53, "2001:db8::53"], searches: [example.com.], options: [{name: ndots, value: "2"}]}
  hostname: web
  subdomain: shop
  hostAliases: [{ip: 192.0.2.7, hostnames: [db.example.com]}]
  securityContext: {sysctls: [{name: kernel.shmmax, value: "1024"}]}
  containers: [{name: web, image: "web:1.4", ports: [{containerPort: 80, hostPort: 80}, {containerPort: 81}]}]
---
apiVersion: v1
kind: Pod
metadata: {name: environment}
spec:
  containers:
    - name: web
      image: web:1.4
      env:
        - {name: MODE, value: fast}
        - {name: NODE, valueFrom: {fieldRef: {apiVersion: v1, fieldPath: spec.nodeName}}}
        - {name: APP, valueFrom: {fieldRef: {fieldPath: "metadata.labels['app']"}}}
        - {name: CPU, valueFrom: {resourceFieldRef: {resource: limits.cpu, divisor: 1m}}}
        - {name: LEVEL, valueFrom: {configMapKeyRef: {name: web, key: log.level}}}
        - {name: TOKEN, valueFrom: {secretKeyRef: {name: web, key: token}}}
      envFrom: [{prefix: WEB_, configMapRef: {name: web}}, {secretRef: {name: web}}]
---
apiVersion: v1
kind: Pod
metadata: {name: probes}
spec:
  terminationGracePeriodSeconds: 40
  initContainers:
    - {name: proxy, image: "proxy:2", restartPolicy: Always, startupProbe: {grpc: {port: 9000}, failureThreshold: 30}}
  containers:
    - name: web
      image: web:1.4
      livenessProbe:
        httpGet: {path: /live, port: http, scheme: HTTPS, httpHeaders: [{name: X-Probe, value: live}]}
        initialDelaySeconds: 5
        successThreshold: 1
        terminationGracePeriodSeconds: 10
      readinessProbe: {tcpSocket: {port: 80}, periodSeconds: 5, timeoutSeconds: 2, successThreshold: 2}
      lifecycle: {postStart: {exec: {command: [warm]}}, preStop: {sleep: {seconds: 35}}}
---
apiVersion: v1
kind: Pod
metadata: {name: resources}
spec:
  overhead: {cpu: 50m}
  containers:
    - name: web
      image: web:1.4
      resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}, {resourceName: memory, restartPolicy: RestartContainer}]
      resources:
        requests: {cpu: 100m, memory: 1G, ephemeral-storage: 1Gi, example.com/gpu: 1}
        limits: {cpu: 1, memory: 1Gi, example.com/gpu: 1, hugepages-2Mi: 8Mi}
---
apiVersion: v1
kind: Pod
metadata: {name: shared-resources}
spec:
  resources: {requests: {cpu: 500m}, limits: {cpu: 2, memory: 1Gi}}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
  initContainers: [{name: setup, image: "setup:1", resources: {requests: {cpu: 400m}}}]
  containers: [{name: web, image: "web:1.4", resources: {requests: {cpu: 300m}, limits: {memory: 512Mi}, claims: [{name: gpu, request: first}]}}]
---
apiVersion: v1
kind: Pod
metadata: {name: mounts}
spec:
  volumes:
    - {name: cache, emptyDir: {medium: Memory, sizeLimit: 64Mi}}
    - {name: logs, hostPath: {path: /var/log, type: Directory}}
    - {name: disk, persistentVolumeClaim: {claimName: disk}}
  containers:
    - name: web
      image: web:1.4
      securityContext: {privileged: true}
      volumeMounts:
        - {name: cache, mountPath: /cache, subPath: web, readOnly: true, recursiveReadOnly: Enabled}
        - {name: logs, mountPath: /logs, subPathExpr: $(POD), mountPropagation: Bidirectional}
      volumeDevices: [{name: disk, devicePath: /dev/disk}]
---
apiVersion: v1
kind: Pod
metadata: {name: files}
spec:
  containers: [{name: web, image: "web:1.4"}]
  volumes:
    - {name: settings, configMap: {name: web, defaultMode: 420, items: [{key: a, path: a.conf, mode: 256}]}}
    - {name: keys, secret: {secretName: web}}
    - name: facts
      downwardAPI:
        items:
          - {path: labels, fieldRef: {fieldPath: metadata.labels}}
          - {path: memory, resourceFieldRef: {containerName: web, resource: requests.memory, divisor: 1Mi}}
---
apiVersion: v1
kind: Pod
metadata: {name: projected}
spec:
  serviceAccountName: web
  containers: [{name: web, image: "web:1.4"}]
  volumes:
    - name: all
      projected:
        defaultMode: 420
        sources:
          - serviceAccountToken: {path: token, expirationSeconds: 3600}
          - configMap: {name: web, items: [{key: ca, path: ca.crt}]}
          - secret: {name: web, items: [{key: key, path: tls.key}]}
          - downwardAPI: {items: [{path: name, fieldRef: {fieldPath: metadata.name}}]}
    - name: scratch
      ephemeral:
        volumeClaimTemplate:
          metadata: {labels: {app: web}}
          spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
---
apiVersion: v1
kind: Pod
metadata: {name: disks}
spec:
  containers: [{name: web, image: "web:1.4"}]
  volumes:
    - {name: nfs, nfs: {server: nfs.example.com, path: /export}}
    - {name: csi, csi: {driver: secrets.example.com, nodePublishSecretRef: {name: creds}}}
    - {name: git, gitRepo: {repository: repo, directory: src}}
    - {name: gce, gcePersistentDisk: {pdName: disk, partition: 1}}
    - {name: ebs, awsElasticBlockStore: {volumeID: vol-1}}
    - {name: model, image: {reference: "model:3", pullPolicy: Always}}
---
apiVersion: v1
kind: Pod
metadata: {name: network-disks}
spec:
  containers: [{name: web, image: "web:1.4"}]
  volumes:
    - name: iscsi
      iscsi: {targetPortal: 192.0.2.9, iqn: "iqn.2024-01.com.example:a", lun: 0, chapAuthSession: true, secretRef: {name: chap}}
    - {name: fc, fc: {targetWWNs: [500a0982], lun: 1}}
    - {name: rbd, rbd: {monitors: [192.0.2.8], image: disk}}
    - {name: azure, azureDisk: {diskName: a, diskURI: /subscriptions/a, kind: Managed, cachingMode: None}}
    - {name: share, azureFile: {secretName: a, shareName: b}}
    - {name: flex, flexVolume: {driver: example.com/lvm, options: {size: small}}}
---
apiVersion: v1
kind: Pod
metadata: {name: security, annotations: {container.apparmor.security.beta.kubernetes.io/web: runtime/default,
  seccomp.security.alpha.kubernetes.io/pod: localhost/web.json, controller.kubernetes.io/pod-deletion-cost: "5"}}
spec:
  os: {name: linux}
  hostUsers: false
  securityContext:
    runAsUser: 1000
    fsGroup: 1000
    fsGroupChangePolicy: OnRootMismatch
    supplementalGroups: [5]
    supplementalGroupsPolicy: Strict
    seLinuxChangePolicy: Recursive
    seccompProfile: {type: Localhost, localhostProfile: web.json}
    sysctls: [{name: net.core.somaxconn, value: "1024"}]
  containers:
    - name: web
      image: web:1.4
      securityContext:
        runAsGroup: 1000
        allowPrivilegeEscalation: false
        privileged: false
        procMount: Unmasked
        capabilities: {add: [NET_BIND_SERVICE], drop: [ALL]}
        appArmorProfile: {type: RuntimeDefault}
---
apiVersion: v1
kind: Pod
metadata: {name: windows}
spec:
  os: {name: windows}
  hostNetwork: true
  securityContext: {windowsOptions: {hostProcess: true, runAsUserName: 'NT AUTHORITY\SYSTEM'}}
  containers: [{name: web, image: "web:1.4", securityContext: {windowsOptions: {hostProcess: true, gmsaCredentialSpecName: web}}}]
---
apiVersion: v1
kind: Pod
metadata: {name: node-affinity}
spec:
  containers: [{name: web, image: "web:1.4"}]
  nodeSelector: {kubernetes.io/os: linux}
  tolerations:
    - {key: dedicated, operator: Equal, value: web, effect: NoSchedule}
    - {operator: Exists, effect: NoExecute, tolerationSeconds: 60}
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
          - matchExpressions: [{key: disk, operator: In, values: [ssd]}, {key: cores, operator: Gt, values: ["4"]}]
            matchFields: [{key: metadata.name, operator: NotIn, values: [node-1]}]
      preferredDuringSchedulingIgnoredDuringExecution:
        - {weight: 10, preference: {matchExpressions: [{key: zone, operator: NotIn, values: [a]}]}}
---
apiVersion: v1
kind: Pod
metadata: {name: pod-affinity, labels: {app: web, track: stable}}
spec:
  containers: [{name: web, image: "web:1.4"}]
  affinity:
    podAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        - {topologyKey: zone, labelSelector: {matchLabels: {app: db}}, namespaces: [shop], matchLabelKeys: [track]}
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
        - weight: 100
          podAffinityTerm:
            topologyKey: kubernetes.io/hostname
            labelSelector: {matchExpressions: [{key: app, operator: Exists}]}
            namespaceSelector: {}
            mismatchLabelKeys: [track]
  topologySpreadConstraints:
    - maxSkew: 1
      topologyKey: zone
      whenUnsatisfiable: DoNotSchedule
      minDomains: 2
      nodeTaintsPolicy: Honor
      labelSelector: {matchLabels: {app: web}}
      matchLabelKeys: [track]
