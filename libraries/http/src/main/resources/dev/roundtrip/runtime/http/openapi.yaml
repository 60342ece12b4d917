# Every service's routes. Each server serves its own part at /openapi.json.
# A new route needs only its path, its method and a summary: OpenApi.java adds the rest.
openapi: 3.1.0
info:
  title: Roundtrip
  version: "1"
  description: Money is in ISO 4217 minor units. Every request is safe to send again.
security:
  - token: []

paths:
  # Orders
  /orders:
    post:
      summary: Place an order. The same id with the same content is the same order
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/NewOrder"}
      responses:
        "200": {$ref: "#/components/responses/Order", description: It has ended}
        "202": {$ref: "#/components/responses/Order", description: It is durable}
    get:
      summary: List orders, newest first
      parameters:
        - {name: status, in: query, schema: {$ref: "#/components/schemas/Status"}}
        - {name: needsAttention, in: query, schema: {type: boolean}}
        - {name: outstanding, in: query, schema: {type: boolean}}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/after"}
      responses: {"200": {$ref: "#/components/responses/Orders"}}
  /orders/{id}:
    get:
      summary: Read an order
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      responses: {"200": {$ref: "#/components/responses/Order"}}
  /orders/{id}/events:
    get:
      summary: Read an order's events, causes before effects
      responses: {"200": {$ref: "#/components/responses/Events"}}
  /orders/{id}/cancel:
    post:
      summary: Cancel an order, and undo its steps
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      responses: {"200": {$ref: "#/components/responses/Order"}}
  /orders/{id}/dispatch:
    post:
      summary: Say that a completed order's parcel is leaving
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      responses: {"200": {$ref: "#/components/responses/Order"}}
  /orders/{id}/retry:
    post:
      summary: Try a stuck refund or void again
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      responses: {"200": {$ref: "#/components/responses/Order"}}
  /orders/{id}/settle:
    post:
      summary: Record that a person has undone a stuck step
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [step, reference]
              properties:
                step: {$ref: "#/components/schemas/Id"}
                reference: {$ref: "#/components/schemas/Id"}
                note: {type: string, maxLength: 1000}
      responses: {"200": {$ref: "#/components/responses/Order"}}
  /orders/{id}/erase:
    post:
      summary: Erase an order's personal data
      parameters:
        - {$ref: "#/components/parameters/Prefer"}
      responses: {"200": {$ref: "#/components/responses/Order"}}
  /customers/{id}/erase:
    post:
      summary: Erase the personal data of a customer's orders
      responses: {"200": {description: "The order ids that were erased, and those kept because they are still open"}}
  /status/orders:
    get:
      summary: What is waiting, on what and for how long, and the money held and owed
  /status/orders/history:
    get:
      summary: How many orders reached each status, by the minute
      parameters:
        - {name: minutes, in: query, schema: {type: integer, default: 60}}

  # Upgrades
  /status/upgrade:
    get:
      summary: Whether the upgrade to this release is finished
  /upgrade/finish:
    post:
      summary: Turn on this release's features. It is 409 while an older instance runs

  # Stock
  /stock:
    get:
      summary: List stock by SKU
      parameters:
        - {$ref: "#/components/parameters/warehouse"}
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/after"}
      responses: {"200": {$ref: "#/components/responses/StockPage"}}
  /stock/{sku}:
    get:
      summary: Read a SKU's stock
      parameters:
        - {$ref: "#/components/parameters/warehouse"}
      responses: {"200": {$ref: "#/components/responses/Stock"}}
    put:
      summary: Set what is on hand, or stop tracking a SKU
      parameters:
        - {$ref: "#/components/parameters/warehouse"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                onHand: {type: integer, minimum: 0}
                tracked: {type: boolean, default: true}
      responses: {"200": {$ref: "#/components/responses/Stock"}}
  /stock/{sku}/adjustments:
    post:
      summary: Raise or lower what is on hand, once for each id
      parameters:
        - {$ref: "#/components/parameters/warehouse"}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [id, change, reason]
              properties:
                id: {$ref: "#/components/schemas/Id"}
                change: {type: integer}
                reason: {type: string, maxLength: 500}
      responses: {"200": {$ref: "#/components/responses/Stock"}}
  /status/stock:
    get:
      summary: Each warehouse's totals

  # Payment, shipping and added steps
  /status/steps/{step}:
    get:
      summary: How the step and its provider are doing
      responses: {"200": {$ref: "#/components/responses/Step"}}
  /steps/{step}/pause:
    post:
      summary: Stop new provider calls. Undoing goes on
      responses: {"200": {$ref: "#/components/responses/Step"}}
  /steps/{step}/resume:
    post:
      summary: Start provider calls again
      responses: {"200": {$ref: "#/components/responses/Step"}}
  /steps/{step}/orders/{id}:
    get:
      summary: Where the step is with one order
      responses: {"200": {description: "Its phase, deadline and attempt"}}

  # Questions
  /questions:
    post:
      summary: Ask about a product
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [productId, question]
              properties:
                productId: {$ref: "#/components/schemas/Id"}
                question: {type: string, maxLength: 2000}
      responses: {"200": {$ref: "#/components/responses/Answer"}}
  /questions/clear:
    post:
      summary: Forget one answer, or all of a product's
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [productId]
              properties:
                productId: {$ref: "#/components/schemas/Id"}
                question: {type: string}
  /questions/settings:
    get:
      summary: Read prices, rates, the budget and the instructions
    post:
      summary: Change the settings given, and keep the others
      requestBody:
        required: true
        content:
          application/json:
            schema: {type: object}
  /questions/budget:
    get:
      summary: Today's budget, and how much of it is spent
  /questions/usage:
    get:
      summary: Count questions by how they were answered, with their cost
      parameters:
        - {name: from, in: query, schema: {type: string}}
        - {name: to, in: query, schema: {type: string}}
        - {name: zone, in: query, schema: {type: string}}
        - {name: currency, in: query, schema: {type: string}}
        - {name: by, in: query, schema: {enum: [hour, day, model, product, question]}}
        - {name: limit, in: query, schema: {type: integer}}
  /questions/usage.csv:
    get:
      summary: The same for a spreadsheet
      parameters:
        - {name: from, in: query, schema: {type: string}}
        - {name: to, in: query, schema: {type: string}}
        - {name: zone, in: query, schema: {type: string}}
        - {name: currency, in: query, schema: {type: string}}
        - {name: by, in: query, schema: {enum: [hour, day, model, product, question]}}
        - {name: limit, in: query, schema: {type: integer}}
        - {name: language, in: query, schema: {enum: [en, ja]}}
  /questions/analysis:
    post:
      summary: What an old log of questions would have saved
      parameters:
        - {name: zone, in: query, schema: {type: string}}
        - {name: encoding, in: query, schema: {type: string}}
        - {name: dates, in: query, schema: {type: string}}
        - {name: sheet, in: query, schema: {type: string}}
      requestBody: {required: true, content: {application/octet-stream: {}}}
  /products:
    get:
      summary: List products by id
      parameters:
        - {$ref: "#/components/parameters/prefix"}
        - {$ref: "#/components/parameters/limit"}
        - {$ref: "#/components/parameters/after"}
    post:
      summary: Change up to 1,000 products
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [products]
              properties:
                products: {type: array, maxItems: 1000, items: {$ref: "#/components/schemas/Product"}}
  /products/{id}:
    get:
      summary: Read what the model is told about a product
    put:
      summary: Describe a product
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Product"}
    delete:
      summary: Remove a product and its quick replies
  /quick-replies:
    get:
      summary: "The buttons to show: the product's own, or else the shop's"
      parameters:
        - {name: productId, in: query, schema: {$ref: "#/components/schemas/Id"}}
    put:
      summary: Replace the buttons
      parameters:
        - {name: productId, in: query, schema: {$ref: "#/components/schemas/Id"}}
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [quickReplies]
              properties:
                quickReplies:
                  type: array
                  maxItems: 100
                  items: {type: object, required: [question], properties: {question: {type: string}, label: {type: string}}}
    delete:
      summary: Go back to the shop's buttons
      parameters:
        - {name: productId, in: query, schema: {$ref: "#/components/schemas/Id"}}

  # The schema registry, with the bodies of Confluent's REST interface
  /registry/schemas/types:
    get:
      summary: The kinds of schema
  /registry/schemas/ids/{id}:
    get:
      summary: A schema by its id
  /registry/schemas/ids/{id}/versions:
    get:
      summary: A schema's subjects and versions
  /registry/subjects:
    get:
      summary: Every subject
  /registry/subjects/{subject}:
    post:
      summary: Find a schema under a subject
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Schema"}
  /registry/subjects/{subject}/versions:
    get:
      summary: A subject's versions
    post:
      summary: The id of a released schema. A new one is refused
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Schema"}
  /registry/subjects/{subject}/versions/{version}:
    get:
      summary: One version, or the latest
  /registry/subjects/{subject}/versions/{version}/schema:
    get:
      summary: One version's bare schema
  /registry/compatibility/subjects/{subject}/versions/{version}:
    post:
      summary: Whether a schema can read a version
      requestBody:
        required: true
        content:
          application/json:
            schema: {$ref: "#/components/schemas/Schema"}
  /registry/config:
    get:
      summary: The compatibility level
  /registry/config/{subject}:
    get:
      summary: A subject's compatibility level
  /registry/mode:
    get:
      summary: Says that the registry is read-only

  # Every server
  /health/live:
    get:
      summary: Whether the process is alive
  /health/ready:
    get:
      summary: Whether it can do its work. If not, 503 says what it waits for
  /metrics:
    get:
      summary: Metrics for Prometheus
  /openapi.json:
    get:
      summary: This document

components:
  securitySchemes:
    token: {type: http, scheme: bearer}

  parameters:
    Prefer:
      name: Prefer
      in: header
      description: Holds the answer until the order has ended, for up to 300 seconds
      schema: {type: string, examples: [wait=30]}
    warehouse: {name: warehouse, in: query, schema: {type: string, default: main}}
    prefix: {name: prefix, in: query, schema: {type: string}}
    limit: {name: limit, in: query, schema: {type: integer, default: 100, minimum: 1, maximum: 1000}}
    after: {name: after, in: query, schema: {type: string}}

  responses:
    Order:
      description: The order
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Order"}
    Orders:
      description: A page of orders
      content:
        application/json:
          schema:
            type: object
            properties:
              orders: {type: array, items: {$ref: "#/components/schemas/Order"}}
              next: {type: string, description: Give it as after. Absent on the last page}
    Events:
      description: The order's events
      content:
        application/json:
          schema:
            type: object
            properties:
              events: {type: array, items: {$ref: "#/components/schemas/Event"}}
    Stock:
      description: The SKU's stock
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Stock"}
    StockPage:
      description: A page of stock
      content:
        application/json:
          schema:
            type: object
            properties:
              stock: {type: array, items: {$ref: "#/components/schemas/Stock"}}
              next: {type: string, description: Give it as after. Absent on the last page}
    Step:
      description: The step's status
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Step"}
    Answer:
      description: The answer
      content:
        application/json:
          schema:
            type: object
            properties:
              answer: {type: string}
              source: {enum: [MODEL, SHARED, CACHE, FALLBACK]}
    Problem:
      description: An RFC 9457 problem. 429 and 503 carry Retry-After
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem"}

  schemas:
    Id: {type: string, minLength: 1, maxLength: 128}
    Time: {type: string, format: date-time}
    Status: {enum: [PENDING, COMPLETED, COMPENSATING, FAILED, CANCELLED, DISPATCHED]}
    Standing: {enum: [WORKING, DONE, IN_DOUBT, UNDOING, STUCK, CLOSED]}
    Line:
      type: object
      required: [sku, quantity]
      properties:
        sku: {$ref: "#/components/schemas/Id"}
        quantity: {type: integer, minimum: 1, maximum: 10000000}
        goods: {type: boolean, default: true, description: "False for postage and fees, which hold no stock"}
    NewOrder:
      type: object
      additionalProperties: false
      required: [orderId, lines, amount, currency]
      properties:
        orderId: {$ref: "#/components/schemas/Id"}
        lines: {type: array, minItems: 1, maxItems: 10000, items: {$ref: "#/components/schemas/Line"}}
        amount: {type: integer, format: int64, minimum: 0}
        currency: {type: string, examples: [JPY]}
        warehouse: {type: string, default: main}
        paymentMethod: {type: string, description: Needed unless the amount is 0}
        payment:
          type: object
          properties:
            buyerAbsent: {type: boolean, default: false, description: A saved method is charged while the buyer is away}
        customer: {$ref: "#/components/schemas/Id"}
        shippingAddress:
          type: object
          description: Needed if any line is goods
          required: [name, line1, city, postalCode, country]
          properties:
            name: {type: string}
            line1: {type: string}
            line2: {type: string}
            city: {type: string}
            state: {type: string}
            postalCode: {type: string}
            country: {type: string, description: ISO 3166 alpha-2}
            phone: {type: string}
        parcel:
          type: object
          required: [weightGrams]
          properties:
            weightGrams: {type: integer}
            lengthMm: {type: integer}
            widthMm: {type: integer}
            heightMm: {type: integer}
    Order:
      type: object
      required: [orderId, status, lines, amount, currency, outstanding, needsAttention]
      properties:
        orderId: {$ref: "#/components/schemas/Id"}
        status: {$ref: "#/components/schemas/Status"}
        lines: {type: array, items: {$ref: "#/components/schemas/Line"}}
        amount: {type: integer, format: int64}
        currency: {type: string}
        warehouse: {type: string}
        failedStep: {type: string}
        reason: {type: string, examples: [OUT_OF_STOCK, UNKNOWN_SKU, DECLINED, REFUSED, TIMED_OUT, HOLD_EXPIRED]}
        code: {type: string, description: "The provider's code, or the SKU that was short"}
        message: {type: string}
        reservationId: {type: string}
        paymentId: {type: string}
        shipmentId: {type: string}
        refundId: {type: string}
        trackingCode: {type: string}
        outstanding: {type: array, items: {type: string}, description: Steps in doubt or being undone}
        needsAttention: {type: boolean}
        waitingOn: {type: string}
        route: {type: array, items: {type: string}}
        steps:
          type: array
          items:
            type: object
            properties:
              step: {type: string}
              standing: {$ref: "#/components/schemas/Standing"}
              trouble: {type: string}
              since: {$ref: "#/components/schemas/Time"}
        references: {type: object, additionalProperties: {type: string}}
        placedAt: {$ref: "#/components/schemas/Time"}
        updatedAt: {$ref: "#/components/schemas/Time"}
        holdExpiresAt: {$ref: "#/components/schemas/Time"}
        erased: {type: boolean}
    Event:
      type: object
      properties:
        id: {type: string}
        causeId: {type: string}
        type: {type: string}
        step: {type: string}
        sequence: {type: integer}
        time: {$ref: "#/components/schemas/Time"}
        signal: {enum: [DONE, GAVE_UP, NOTE]}
        standing: {$ref: "#/components/schemas/Standing"}
        trouble: {type: string}
        addressedTo: {type: string}
        by: {type: string, description: The name of the token that asked for it}
        note: {type: string}
    Stock:
      type: object
      properties:
        sku: {$ref: "#/components/schemas/Id"}
        warehouse: {type: string}
        tracked: {type: boolean}
        onHand: {type: integer}
        available: {type: integer}
        confirming: {type: integer}
        confirmed: {type: integer}
    Step:
      type: object
      properties:
        step: {type: string}
        sandbox: {type: boolean}
        paused: {type: boolean}
        pausedBy: {type: string}
        open: {type: integer}
        callsInFlight: {type: integer}
        callsQueued: {type: integer}
        trouble: {type: string, description: The code of the provider's latest answer that settled nothing}
        troubleSince: {$ref: "#/components/schemas/Time"}
        nextDeadline: {$ref: "#/components/schemas/Time"}
    Product:
      type: object
      properties:
        productId: {$ref: "#/components/schemas/Id"}
        title: {type: string, maxLength: 500}
        facts: {type: string, maxLength: 20000}
        sku: {$ref: "#/components/schemas/Id"}
    Schema: {type: object, required: [schema], properties: {schema: {type: string}}}
    Problem:
      type: object
      properties:
        type: {type: string}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        field: {type: string}
