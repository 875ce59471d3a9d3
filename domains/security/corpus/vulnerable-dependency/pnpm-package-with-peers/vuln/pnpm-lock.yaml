lockfileVersion: '9.0'

importers:
  .:
    dependencies:
      '@harbour/router':
        specifier: ^6.0.0
        version: 6.2.0(viewlet@6.0.0)

packages:
  '@harbour/router@6.2.0':
    peerDependencies:
      viewlet: '*'

  viewlet@6.0.0: {}

snapshots:
  '@harbour/router@6.2.0(viewlet@6.0.0)':
    dependencies:
      viewlet: 6.0.0

  viewlet@6.0.0: {}
