// Runs stripe-stateful-mock on loopback and prints its address.
//
// The mock has no PaymentIntents, so this file lays them over its charges. Form parsing, keys,
// idempotency, declines, minimum amounts, disputes, refunds and lists stay the mock's own.
const { createExpressApp } = require("stripe-stateful-mock");
const { routes, getRequestAccountId } = require("stripe-stateful-mock/dist/routes");
const { charges } = require("stripe-stateful-mock/dist/api/charges");
const { refunds } = require("stripe-stateful-mock/dist/api/refunds");

const intents = new Map();
const answer = (change) => (request, response) => {
  const intent = intents.get(request.params.id);
  response.status(200).json(Object.assign(intent, change(intent, request)));
};

const notFound = routes.stack.pop();
routes.post("/v1/payment_intents", ({ body }, response) => {
  const id = `pi_${intents.size}`;
  intents.set(id, { ...body, id, amount: Number(body.amount), status: "requires_confirmation" });
  response.status(200).json(intents.get(id));
});
routes.get("/v1/payment_intents/:id", answer(() => ({})));
routes.post("/v1/payment_intents/:id/cancel", answer(() => ({ status: "canceled" })));
routes.post(
  "/v1/payment_intents/:id/confirm",
  answer(({ amount, currency, payment_method: source }, request) => ({
    latest_charge: charges.create(getRequestAccountId(request), { amount, currency, source }).id,
    status: "succeeded",
    amount_received: amount,
  })),
);
routes.stack.push(notFound);

for (const name of ["create", "list"]) {
  const byCharge = refunds[name];
  refunds[name] = (account, params) =>
    byCharge(account, { ...params, charge: intents.get(params.payment_intent).latest_charge });
}

const server = createExpressApp().listen(0, "127.0.0.1", () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);
process.stdin.on("end", () => process.exit()).resume();
