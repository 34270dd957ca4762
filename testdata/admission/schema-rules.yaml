given: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: caches.NAME.example.com}
  spec:
    group: NAME.example.com
    scope: Namespaced
    names: {kind: Cache, plural: caches}
    versions:
      - name: v1
        served: true
        storage: true
        subresources: {status: {}}
        schema:
          openAPIV3Schema:
            type: object
            x-kubernetes-validations:
              - {rule: "self.metadata.name.startsWith('c') && self.kind == 'Cache'"}
              - {rule: "!has(self.spec.ready) || has(self.status)", message: it is not ready}
            properties:
              status: {type: object}
              spec:
                type: object
                x-kubernetes-validations:
                  - {rule: self.least <= self.most, messageExpression: "'%d is above %d'.format([self.least, self.most])", fieldPath: .least}
                  - {rule: "!has(self.max__dash__age) || has(self.__namespace__)", message: name a namespace, reason: FieldValueRequired, fieldPath: "['namespace']"}
                  - {rule: "!has(self.mirror) || self.tags == self.mirror", message: the sets differ}
                properties:
                  least: {type: integer, default: 1}
                  most: {type: integer, default: 5}
                  ready: {type: boolean}
                  namespace: {type: string}
                  max-age: {type: string, format: duration, x-kubernetes-validations: [{rule: "self <= duration('48h')"}]}
                  until: {type: string, format: date, x-kubernetes-validations: [{rule: self.getFullYear() < 2030}]}
                  key: {type: string, format: byte, x-kubernetes-validations: [{rule: size(self) == 2}]}
                  ratio: {type: number, x-kubernetes-validations: [{rule: self / 2.0 < 1.0}]}
                  surge:
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations: [{rule: "type(self) == string ? self.endsWith('%') : self > 0"}]
                  tags: &set {type: array, maxItems: 9, x-kubernetes-list-type: set, items: {type: string, maxLength: 9}}
                  mirror: *set
                  limits:
                    type: object
                    maxProperties: 9
                    additionalProperties: {type: integer, x-kubernetes-validations: [{rule: self >= oldSelf, message: it may only grow}]}
                  region:
                    type: string
                    maxLength: 9
                    x-kubernetes-validations: [{rule: "oldSelf.hasValue() || self != 'old'", optionalOldSelf: true, message: closed to newcomers}]
                  ports:
                    type: array
                    maxItems: 9
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    x-kubernetes-validations: [{rule: size(oldSelf + self) <= 3, message: three names in all}]
                    items:
                      type: object
                      required: [name]
                      properties: {name: {type: string, maxLength: 9}, port: {type: integer}}
                      x-kubernetes-validations: [{rule: self.port == oldSelf.port, message: a port is fixed}, {rule: self.port > 0}]
manifest: "{apiVersion: NAME.example.com/v1, kind: Cache, metadata: {name: cache, namespace: NAME}, spec: @}"
cases:
  - {after: "{}"}
  - {after: "{least: 6}", finds: [error broken-schema-rule spec.least], says: 6 is above 5}
  - {after: "{least: six}", finds: [error wrong-type spec.least]}
  - {after: "{max-age: 2d, namespace: a}"}
  - {after: "{max-age: 3d, namespace: a}", finds: [error broken-schema-rule spec.max-age], says: "failed rule: self <= duration('48h')"}
  - {after: "{max-age: 1h}", finds: [error broken-schema-rule spec.namespace], says: "Required value: name a namespace"}
  - {after: "{until: '2029-12-31', key: aGk=, ratio: 1, surge: 5%}"}
  - after: "{until: '2030-01-01', key: aGkh, ratio: 2, surge: 0}"
    finds:
      - error broken-schema-rule spec.key
      - error broken-schema-rule spec.ratio
      - error broken-schema-rule spec.surge
      - error broken-schema-rule spec.until
  - {after: "{tags: [a, b], mirror: [b, a]}"}
  - {after: "{tags: [a, b], mirror: [a, c]}", finds: [error broken-schema-rule spec], says: the sets differ}
  - {after: "{mirror: [a]}", finds: [error broken-schema-rule spec], says: "no such key: tags evaluating rule: the sets differ"}
  - {after: "{ports: [{name: a, port: 0}]}", finds: ["error broken-schema-rule spec.ports[0]"]}
  - {before: "{limits: {a: 2}}", after: "{limits: {a: 3, b: 1}}"}
  - {before: "{limits: {a: 2}}", after: "{limits: {a: 1}}", finds: ["error broken-schema-rule spec.limits[a]"], says: it may only grow}
  - {before: "{ports: [{name: a, port: 1}, {name: b, port: 2}]}", after: "{ports: [{name: b, port: 2}, {name: c, port: 1}]}"}
  - before: "{ports: [{name: a, port: 1}, {name: b, port: 2}]}"
    after: "{ports: [{name: b, port: 1}]}"
    finds: ["error broken-schema-rule spec.ports[0]"]
    says: a port is fixed
  - before: "{ports: [{name: a, port: 1}, {name: b, port: 2}]}"
    after: "{ports: [{name: c, port: 1}, {name: d, port: 2}]}"
    finds: [error broken-schema-rule spec.ports]
    says: three names in all
  - {after: "{region: old}", finds: [error broken-schema-rule spec.region], says: closed to newcomers}
  - {before: "{region: east}", after: "{region: old}"}
  - {after: "{ready: true}, status: {}", finds: ["error broken-schema-rule "], says: it is not ready}
  - {before: "{}", after: "{ready: true}", finds: ["note unchecked-schema-rule "], unknown: true}
  - {after: "{region: '${REGION}'}", finds: [note unchecked-schema-rule spec.region], unknown: true}
---
first: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: caches.NAME.example.com}
  spec:
    group: NAME.example.com
    scope: Namespaced
    names: {kind: Cache, plural: caches}
    versions:
      - {name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-preserve-unknown-fields: true}}}
given: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: caches.NAME.example.com}
  spec:
    group: NAME.example.com
    scope: Namespaced
    names: {kind: Cache, plural: caches}
    versions:
      - name: v1
        served: true
        storage: true
        schema:
          openAPIV3Schema:
            type: object
            properties:
              note: {type: string}
              size: &small {type: integer, x-kubernetes-validations: [{rule: self < 10, message: too large}]}
              sizes: {type: array, maxItems: 9, items: *small}
manifest: "{apiVersion: NAME.example.com/v1, kind: Cache, metadata: {name: cache, namespace: NAME}, @}"
cases:
  - {before: "size: 20", after: "size: 20, note: a", finds: [warning broken-schema-rule size], says: too large}
  - {before: "size: 20", after: "size: 21", finds: [error broken-schema-rule size], says: too large}
  - {before: "sizes: [20]", after: "sizes: [20], note: a", finds: ["warning broken-schema-rule sizes[0]"]}
  - {before: "sizes: [20]", after: "sizes: [20, 1]", finds: ["error broken-schema-rule sizes[0]"]}
---
manifest: |
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: caches.NAME.example.com}
  spec:
    group: NAME.example.com
    scope: Namespaced
    names: {kind: Cache, plural: caches}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, x-kubernetes-validations: [@]}}}]
cases:
  - {after: "{rule: 'self.kind != \"\"'}"}
  - {after: "{rule: 'self.kind = 1'}", finds: ["error invalid-expression spec.versions[0].schema.openAPIV3Schema.x-kubernetes-validations[0].rule"]}
  - {after: "{rule: 'has(object.kind)'}", finds: ["error invalid-expression spec.versions[0].schema.openAPIV3Schema.x-kubernetes-validations[0].rule"]}
  - after: "{rule: 'true', messageExpression: 'self.kind.upper()'}"
    finds: ["error invalid-expression spec.versions[0].schema.openAPIV3Schema.x-kubernetes-validations[0].messageExpression"]
