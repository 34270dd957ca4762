given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: info}"}
  - {after: "{level: debug}", finds: ["error denied-by-policy data[level]"], says: "with binding 'NAME' denied request: no debug logs"}
  - {after: "{other: a}", finds: [error denied-by-policy data], says: "resulted in error: no such key: level"}
  - {after: "{level: '${LEVEL}'}", finds: [note unchecked-admission metadata.name], unknown: true}
---
first: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME}}
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {before: "{level: debug}", after: "{level: debug}", finds: ["warning denied-by-policy data[level]"]}
  - {before: "{level: debug}", after: "{level: debug, a: b}", finds: ["error denied-by-policy data[level]"]}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Warn]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: debug}", finds: ["warning denied-by-policy data[level]"], says: no debug logs}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Audit]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: debug}"}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
    failurePolicy: Ignore
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{other: a}"}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME, tier: prod}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: debug}"}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      objectSelector: {matchLabels: {checked: 'yes'}}
    validations: [{expression: 'false'}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME, @}}
cases:
  - {after: "labels: {checked: 'no'}"}
  - {after: "labels: {checked: 'yes'}", finds: [error denied-by-policy metadata.name], says: "failed expression: false"}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: ['*'], apiVersions: ['*'], operations: ['*'], resources: [configmaps, secrets]}]
      excludeResourceRules: [{apiGroups: [''], apiVersions: [v1], operations: ['*'], resources: ['*'], resourceNames: [free]}]
    validations: [{expression: 'false'}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: Secret, metadata: {name: @, namespace: NAME}}
cases:
  - {after: free}
  - {after: other, finds: [error denied-by-policy metadata.name]}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    matchConditions: [{name: updates, expression: "request.operation == 'UPDATE' && request.resource.resource == 'configmaps'"}]
    variables:
      - {name: was, expression: int(oldObject.data.version)}
      - {name: grows, expression: int(object.data.version) > variables.was}
      - {name: unused, expression: object.missing}
    validations: [{expression: variables.grows, message: versions go up}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{version: '1'}"}
  - {before: "{version: '2'}", after: "{version: '3'}"}
  - {before: "{version: '2'}", after: "{version: '1'}", finds: ["error denied-by-policy data[version]"], says: versions go up}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
      objectSelector: {matchExpressions: [{key: rules, operator: DoesNotExist}]}
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: "object.data.level in params.data.levels.split(',')"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
    paramRef: {selector: {matchLabels: {rules: levels}}, parameterNotFoundAction: Deny}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: NAME, labels: {rules: levels}}, data: {levels: 'info,warn'}}
  ---
  {apiVersion: v1, kind: ConfigMap, metadata: {name: b, namespace: NAME, labels: {rules: levels}}, data: {levels: 'info,debug'}}
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: info}"}
  - {after: "{level: warn}", finds: ["error denied-by-policy data[level]"]}
---
given: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: other, namespace: NAME}}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: 'true'}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Warn]
    paramRef: {name: absent, parameterNotFoundAction: Deny}
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{}", finds: [error denied-by-policy metadata.name], says: no params found for policy binding}
---
given: |
  {apiVersion: v1, kind: Namespace, metadata: {name: NAME, annotations: {level: info}}}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: object.data.level == namespaceObject.metadata.annotations.level}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: info}"}
  - {after: "{level: warn}", finds: ["error denied-by-policy data[level]"]}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "has(object.data) || authorizer.group('').resource('pods').check('get').allowed()"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{a: b}"}
  - {after: "{}", finds: [note unchecked-admission metadata.name], unknown: true}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    matchConditions: [{name: people, expression: "!request.userInfo.username.startsWith('system:')"}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: info}"}
  - {after: "{level: debug}", finds: [note unchecked-admission metadata.name], unknown: true}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [secrets]}]
    validations: [{expression: "object.data.token != 'eA=='", messageExpression: string(object.data.token), message: a weak token}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: Secret, metadata: {name: db, namespace: NAME}, stringData: {token: @}}
cases:
  - {after: strong}
  - {after: x, finds: [error denied-by-policy stringData]}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [pods]}]
    validations:
      - expression: has(object.spec.containers[0].resources.requests)
        message: ask for resources
      - expression: object.metadata.ownerReferences[0].kind == 'ReplicaSet' && object.spec.serviceAccountName == 'default'
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: NAME}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: @
cases:
  - {after: "{containers: [{name: web, image: 'web:1', resources: {limits: {cpu: 1}}}]}"}
  - after: "{containers: [{name: web, image: 'web:1'}]}"
    finds: ["warning pods-refused spec.template.spec.containers[0].resources"]
    says: ask for resources
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [apps], apiVersions: [v1], operations: [CREATE], resources: [replicasets]}]
    validations: [{expression: '!has(object.spec.template.spec.hostPID)', message: no host PID}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: NAME}
  spec:
    selector: {matchLabels: {app: web}}
    template:
      metadata: {labels: {app: web}}
      spec: @
cases:
  - {after: "{containers: [{name: web, image: 'web:1'}]}"}
  - after: "{containers: [{name: web, image: 'web:1'}], hostPID: true}"
    finds: [warning pods-refused spec.template.spec.hostPID]
    says: no host PID
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE, UPDATE], resources: [configmaps]}]
    validations: [{expression: "object.data.level != 'debug'", messageExpression: "'no ' + object.data.level + ' logs'"}]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: MutatingWebhookConfiguration
  metadata: {name: NAME}
  webhooks:
    - name: levels.example.com
      admissionReviewVersions: [v1]
      sideEffects: None
      clientConfig: {service: {namespace: NAME, name: levels}}
      rules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{level: info}", finds: [note may-be-mutated metadata.name]}
  - {after: "{level: debug}", finds: ["warning denied-by-policy data[level]"], unknown: true}
---
given: |
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicy
  metadata: {name: NAME}
  spec:
    matchConstraints:
      resourceRules: [{apiGroups: [''], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
    variables: [{name: data, expression: "object.?data"}]
    validations:
      - {expression: "!variables.data.?unseen.hasValue()"}
      - {expression: "!variables.data.orValue({}).?seen.hasValue()", message: it is seen}
      - {expression: "object.data.orValue({}).size() == 1"}
  ---
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: NAME}
  spec:
    policyName: NAME
    matchResources: {namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: NAME}}}
    validationActions: [Deny]
manifest: |
  {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: NAME}, data: @}
cases:
  - {after: "{unseen: a}"}
  - {after: "{seen: a}", finds: ["error denied-by-policy data[seen]"], says: it is seen}
