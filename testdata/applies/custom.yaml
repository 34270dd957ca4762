given: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: caches.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Cache, plural: caches}
    versions:
      - {name: v0, served: false, storage: false, schema: {openAPIV3Schema: {type: object}}}
      - name: v1
        served: true
        storage: true
        subresources: {status: {}}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              status: {type: object, properties: {ready: {type: boolean}}}
              spec:
                type: object
                required: [mode]
                properties:
                  mode: {type: string, enum: [lru, fifo], default: lru}
                  size: {type: integer, format: int32, minimum: 1, maximum: 10, exclusiveMaximum: true}
                  ratio: {type: number, multipleOf: 0.1}
                  share: {type: number, minimum: 0.5, maximum: 9.5, exclusiveMaximum: true, multipleOf: 1.5}
                  host: {type: string, pattern: "^[a-zé]+$", maxLength: 3}
                  since: {type: string, format: date-time}
                  every: {type: string, format: duration}
                  port: {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
                  free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  closed: {type: object}
                  limits: {type: object, additionalProperties: {type: integer}}
                  tags: {type: array, maxItems: 2, x-kubernetes-list-type: set, items: {type: string}}
                  pod: {type: object, x-kubernetes-embedded-resource: true, x-kubernetes-preserve-unknown-fields: true}
                  peers:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name, zone]
                    items: {type: object, required: [name], properties: {name: {type: string}, zone: {type: string, default: a}}}
                  source:
                    type: object
                    properties: {url: {type: string}, path: {type: string}}
                    oneOf: [{required: [url]}, {required: [path]}]
manifest: "{apiVersion: example.com/@}"
cases:
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {size: 9, ratio: 0.3, host: ééé, port: 80, free: {a: [b]}, every: 1h}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {size: null, mode: null, extra: null, port: http}"}
  - {after: "v0, kind: Cache, metadata: {name: NAME}", finds: [unknown-kind apiVersion]}
  - {after: "v1, kind: Cache, metadata: {name: NAME, lables: {}}", finds: [unknown-field metadata.lables]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {sise: 1}", finds: [unknown-field spec.sise]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {closed: {a: b}}", finds: [unknown-field spec.closed.a]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, status: {ready: maybe}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, status: {other: 1}", finds: [unknown-field status.other]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {size: 10}", finds: [out-of-range spec.size]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {size: 1.5}", finds: [wrong-type spec.size]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {ratio: 0.25}", finds: [out-of-range spec.ratio]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {ratio: 1}", finds: [out-of-range spec.ratio]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {ratio: 1.0}", finds: [out-of-range spec.ratio]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {share: 0}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {share: 2}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {share: 4.5}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {share: 9}", finds: [out-of-range spec.share]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {mode: LRU}", finds: [unsupported-value spec.mode]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {host: A}", finds: [invalid-value spec.host]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {since: today}", finds: [invalid-value spec.since]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {every: '5'}", finds: [invalid-value spec.every]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {port: true}", finds: [wrong-type spec.port]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {limits: {a: b}}", finds: ["wrong-type spec.limits[a]"]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {tags: [a, a]}", finds: ["duplicate-entry spec.tags[1]"]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {tags: [null]}", finds: ["wrong-type spec.tags[0]"]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {peers: [{zone: a}]}", finds: ["missing-field spec.peers[0].name"]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {peers: [{name: p}, {name: p, zone: a}]}", finds: ["duplicate-entry spec.peers[1]"]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {source: {url: a, path: null}}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {source: {url: a, path: b}}", finds: [invalid-value spec.source]}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {pod: {apiVersion: v1, kind: Pod, spec: {}}}"}
  - {after: "v1, kind: Cache, metadata: {name: NAME}, spec: {pod: {apiVersion: v1}}", finds: [missing-field spec.pod.kind]}
---
manifest: |
  {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.NAME.io},
   spec: {group: NAME.io, scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, served: true, storage: true,
     schema: {openAPIV3Schema: {type: object, properties: {a: {@}}}}}]}}
cases:
  - {after: "type: object, default: {}, properties: {b: {type: string, default: c}}"}
  - {after: "type: array, items: {type: string, madeUp: 1}"}
  - {after: "type: array, items: {type: object, x-kubernetes-validations: [{rule: 'true'}, {rule: 'true'}]}", serverSide: true}
  - after: "type: object, x-kubernetes-validations: [{rule: 'true'}, {rule: 'true'}]"
    serverSide: true
    finds: ["duplicate-entry spec.versions[0].schema.openAPIV3Schema.properties.a.x-kubernetes-validations[1]"]
  - {after: "type: string, madeUp: 1", finds: ["unknown-field spec.versions[0].schema.openAPIV3Schema.properties.a.madeUp"]}
  - {after: "description: a", finds: ["missing-field spec.versions[0].schema.openAPIV3Schema.properties.a.type"]}
  - {after: "type: array", finds: ["missing-field spec.versions[0].schema.openAPIV3Schema.properties.a.items"]}
  - {after: "type: string, default: 1", finds: ["wrong-type spec.versions[0].schema.openAPIV3Schema.properties.a.default"]}
  - {after: "type: string, pattern: '(?!a)'", finds: ["invalid-value spec.versions[0].schema.openAPIV3Schema.properties.a.pattern"]}
  - {after: "type: string, pattern: '(?<name>a)'"}
  - {after: "type: string, anyOf: [{type: string}]", finds: ["forbidden-field spec.versions[0].schema.openAPIV3Schema.properties.a.anyOf[0].type"]}
  - {after: "type: string, anyOf: [{type: integer}, {type: string}]"}
  - {after: "type: object, additionalProperties: false"}
  - after: "type: object, additionalProperties: false, properties: {b: {type: string}}"
    finds: ["conflicting-fields spec.versions[0].schema.openAPIV3Schema.properties.a.additionalProperties"]
  - after: "type: array, uniqueItems: true, items: {type: string}"
    finds: ["forbidden-field spec.versions[0].schema.openAPIV3Schema.properties.a.uniqueItems"]
---
manifest: |
  {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: as.NAME.io},
   spec: {group: NAME.io, @, served: true, schema: {openAPIV3Schema: {type: object}}}]}}
cases:
  - {after: "scope: Cluster, names: {kind: A, plural: bs}, versions: [{name: v1, storage: true", finds: [invalid-name metadata.name]}
  - {after: "scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, storage: false", finds: [invalid-value spec.versions]}
  - before: &first "scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v1, storage: true"
    after: "scope: Namespaced, names: {kind: A, plural: as}, versions: [{name: v1, storage: true"
    finds: [immutable-field spec.scope]
  - before: *first
    after: "scope: Cluster, names: {kind: A, plural: as}, versions: [{name: v2, storage: true"
    finds: [immutable-field spec.versions]
---
# Defaults are filled in before the forms are counted.
given: |
  {apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: routes.forms.example.com},
   spec: {group: forms.example.com, scope: Namespaced, names: {kind: Route, plural: routes},
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {
      type: object,
      properties: {
        host: {type: string, format: hostname},
        address: {
          type: object, properties: {type: {type: string, default: IPAddress}, value: {type: string}},
          oneOf: [{properties: {type: {enum: [IPAddress]}, value: {anyOf: [{format: ipv4}, {format: ipv6}]}}},
                  {properties: {type: {not: {enum: [IPAddress]}}}}]},
        limits: {type: object, additionalProperties: {type: integer, minimum: 1, default: 0}}}}}}}}]}}
manifest: |
  {apiVersion: forms.example.com/v1, kind: Route, metadata: {name: NAME}, spec: {@}}
cases:
  - {after: "address: {value: 192.0.2.1}"}
  - {after: "address: {type: Hostname, value: example.com}"}
  - {after: "address: {value: example.com}", finds: [invalid-value spec.address]}
  - {after: "host: DB-0.Example.COM"}
  - {after: "host: bücher.example"}
  - {after: "host: web"}
  - {after: "host: 192.0.2.1", finds: [invalid-value spec.host]}
  - {after: "host: a_b.example.com", finds: [invalid-value spec.host]}
