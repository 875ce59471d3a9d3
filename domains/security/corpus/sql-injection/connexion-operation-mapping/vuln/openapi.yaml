openapi: 3.0.3
info:
  title: Shipments
  version: "1.0"
paths:
  /shipments:
    get:
      operationId: freight.shipments.list_shipments
      parameters:
        - name: direction
          in: query
          required: true
          schema:
            type: string
      responses:
        "200":
          description: The shipments by date
          content:
            application/json: {}
