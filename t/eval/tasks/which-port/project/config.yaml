server:
  host: 0.0.0.0
  port: 8443
database:
  host: db.internal
  port: 6432
  name: orders
