id: assumed-dependency
severity: note
summary: A chart was rendered with another version of a dependency than its lock names.
why: >
  The locked version is not on this disk, but a chart of that name lies beside this one, at a version that Chart.yaml
  allows. What Helm installs may differ from what was checked.
fix: >
  Run helm dependency build, name a folder that has the locked version with --charts, or pass --allow-network.
fires:
  args: [--allow-empty]
  file: shop/Chart.lock
  beside:
    shop/Chart.yaml: |
      {apiVersion: v2, name: shop, version: 1.0.0,
       dependencies: [{name: common, version: 2.x.x, repository: "https://example.com"}]}
    common/Chart.yaml: "{apiVersion: v2, name: common, version: 2.1.0, type: library}"
  manifest: |
    dependencies: [{name: common, version: 2.0.0}]
silent:
  args: [--allow-empty]
  file: shop/Chart.lock
  beside:
    shop/Chart.yaml: |
      {apiVersion: v2, name: shop, version: 1.0.0,
       dependencies: [{name: common, version: 2.x.x, repository: "https://example.com"}]}
    common/Chart.yaml: "{apiVersion: v2, name: common, version: 2.1.0, type: library}"
  manifest: |
    dependencies: [{name: common, version: 2.1.0}]
