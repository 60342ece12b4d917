// Drives the sandbox on the given loopback port with Stripe's own client. Exits 0 if all holds.
const assert = require("node:assert/strict");
const http = require("node:http");
const Stripe = require("stripe");

const port = process.argv[2];
const client = (key) =>
  new Stripe(key, { host: "127.0.0.1", port, protocol: "http", telemetry: false, maxNetworkRetries: 0 });
const { paymentIntents, refunds, events, disputes, webhooks } = client("sk_test_any");

const control = async (method, route, body) =>
  assert((await fetch(`http://127.0.0.1:${port}/sandbox/${route}`, { method, body: JSON.stringify(body) })).ok);
const payment = (payment_method, more) => ({ amount: 500, currency: "usd", payment_method, ...more });
const pay = (method) => paymentIntents.create(payment(method, { confirm: true }));
const ids = (items) => items.map((item) => item.id);

async function chargesAndRefundsOnce() {
  const { id, status } = await paymentIntents.create(payment("pm_card_visa", { metadata: { order_id: "A&B" } }));
  assert.equal(status, "requires_confirmation");
  assert.equal((await paymentIntents.confirm(id)).status, "succeeded");
  assert.deepEqual((await paymentIntents.retrieve(id)).metadata, { order_id: "A&B" });
  await assert.rejects(paymentIntents.confirm(id), { code: "payment_intent_unexpected_state" });
  await assert.rejects(paymentIntents.cancel(id), { code: "payment_intent_unexpected_state" });

  const refund = await refunds.create({ payment_intent: id });
  assert.equal((await refunds.retrieve(refund.id)).amount, 500);
  assert.deepEqual(ids((await refunds.list({ payment_intent: id })).data), [refund.id]);
  await assert.rejects(refunds.create({ payment_intent: id }), { code: "charge_already_refunded" });
}

async function aDeclinedIntentCanStillChargeUntilItIsCancelled() {
  const decline = await pay("pm_card_visa_chargeDeclinedInsufficientFunds").catch((error) => error);
  assert.deepEqual([decline.type, decline.decline_code], ["StripeCardError", "insufficient_funds"]);
  const anotherCard = { payment_method: "pm_card_visa" };
  assert.equal((await paymentIntents.confirm(decline.payment_intent.id, anotherCard)).status, "succeeded");

  const challenged = await pay("pm_card_authenticationRequired");
  assert.equal(challenged.status, "requires_action");
  assert.equal((await paymentIntents.cancel(challenged.id)).status, "canceled");
  await assert.rejects(paymentIntents.confirm(challenged.id, anotherCard), { statusCode: 400 });
}

async function keysReplayAnswersAndErrorsForADay() {
  const create = (method, idempotencyKey) =>
    paymentIntents.create(payment(method, { confirm: true }), { idempotencyKey });
  const first = await create("pm_card_visa", "paid");
  assert.equal((await create("pm_card_visa", "paid")).client_secret, first.client_secret);
  await assert.rejects(create("pm_card_amex", "paid"), { type: "StripeIdempotencyError" });

  for (const [method, status] of [["pm_card_chargeDeclined", 402], ["pm_card_serverError", 500]]) {
    await assert.rejects(create(method, method), { statusCode: status });
    const again = await create(method, method).catch((error) => error);
    assert.deepEqual([again.statusCode, again.headers["idempotent-replayed"]], [status, "true"]);
  }

  await control("POST", "clock", { advance: "25h" });
  assert.notEqual((await create("pm_card_visa", "paid")).id, first.id);
}

async function aKeyInUseIsRefused() {
  await control("PUT", "faults", { charge: { latencyMs: 3600000 } });
  const create = () => paymentIntents.create(payment("pm_card_visa", { confirm: true }), { idempotencyKey: "slow" });
  await assert.rejects(Promise.race([create(), create()]), { statusCode: 409, code: "idempotency_key_in_use" });
  await control("PUT", "faults", {});
}

async function listsArePagedBothWays() {
  const made = [];
  for (let i = 0; i < 12; i++) {
    made.push((await refunds.create({ payment_intent: (await pay("pm_card_refundFail")).id })).id);
  }
  await control("POST", "clock", { advance: "1m" });
  const all = (list) => list.autoPagingToArray({ limit: 100 });

  const failures = await all(events.list({ type: "refund.failed", limit: 5 }));
  assert.deepEqual(failures.map((event) => event.data.object.id), [...made].reverse());
  assert.deepEqual(ids(await all(refunds.list({ limit: 5, ending_before: made[0] }))), made.slice(1));
  const page = await paymentIntents.list();
  assert.deepEqual([page.data.length, page.has_more], [10, true]);
}

async function anAuthorisationIsCapturedInPartOrLapses() {
  const hold = () =>
    paymentIntents.create(payment("pm_card_visa", { confirm: true, capture_method: "manual", expand: ["latest_charge"] }));
  const [captured, lapsing] = [await hold(), await hold()];
  assert.deepEqual([captured.status, captured.amount_capturable], ["requires_capture", 500]);
  assert(captured.latest_charge.payment_method_details.card.capture_before > captured.created);
  await assert.rejects(paymentIntents.capture(captured.id, { amount_to_capture: 501 }), { code: "amount_too_large" });
  assert.equal((await paymentIntents.capture(captured.id, { amount_to_capture: 300 })).amount_received, 300);

  assert.equal((await refunds.create({ payment_intent: captured.id, amount: 200, metadata: { a: "b" } })).metadata.a, "b");
  await assert.rejects(refunds.create({ payment_intent: captured.id, amount: 101 }), { code: "amount_too_large" });
  assert.equal((await refunds.create({ payment_intent: captured.id })).amount, 100);

  await control("POST", "clock", { advance: "169h" });
  assert.equal((await paymentIntents.retrieve(lapsing.id)).cancellation_reason, "expired");
  await assert.rejects(paymentIntents.capture(lapsing.id), { code: "payment_intent_unexpected_state" });
  const types = ["payment_intent.canceled", "payment_intent.succeeded"];
  const [lapse, capture] = (await events.list({ types, limit: 2 })).data;
  assert.deepEqual(ids([lapse.data.object, capture.data.object]), [lapsing.id, captured.id]);
  assert.deepEqual(ids((await events.list({ types, created: { gt: capture.created } })).data), [lapse.id]);
  assert.deepEqual(ids((await events.list({ types, created: { lt: lapse.created }, limit: 1 })).data), [capture.id]);
}

async function konbiniIsOfferedOnlyWhereItCanBe() {
  const yen = (more) => paymentIntents.create({ amount: 5000, currency: "jpy", ...more });
  const konbini = { payment_method: "pm_konbini" };
  for (const more of [{ amount: 119 }, { capture_method: "manual" }, { excluded_payment_method_types: ["konbini"] }]) {
    await assert.rejects(paymentIntents.confirm((await yen(more)).id, konbini), { statusCode: 400 });
  }
  const { id } = await yen({ payment_method_options: { card: { capture_method: "manual" } } });
  const { status, next_action } = await paymentIntents.confirm(id, konbini);
  assert.equal(status, "requires_action");
  assert.match(new Date(next_action.konbini_display_details.expires_at * 1000).toISOString(), /T14:59:59/);
}

async function aDisputeIsListedAndSentSigned() {
  const { id } = await pay("pm_card_visa");
  let tries = 0;
  const delivered = new Promise((resolve) => {
    const server = http.createServer(async (request, response) => {
      const body = Buffer.concat(await request.toArray());
      const event = webhooks.constructEvent(body, request.headers["stripe-signature"], "whsec_test");
      const wanted = event.type === "charge.dispute.created";
      response.writeHead(wanted && ++tries === 1 ? 500 : 200).end();
      if (wanted && tries === 2) resolve(event);
    });
    server.listen(0, "127.0.0.1", async () => {
      await control("PUT", "webhook", { url: `http://127.0.0.1:${server.address().port}/`, secret: "whsec_test" });
      await control("POST", `payments/${id}/dispute`);
    });
  });
  const dispute = (await delivered).data.object;
  await control("PUT", "webhook", {});
  assert.deepEqual((await disputes.list({ payment_intent: id })).data, [dispute]);
  assert.deepEqual(ids((await disputes.list()).data), [dispute.id]);
  await assert.rejects(refunds.create({ payment_intent: id }), { code: "charge_disputed" });
}

async function errorsHaveStripesTypes() {
  await assert.rejects(client("sk_test_wrong").paymentIntents.list(), { type: "StripeAuthenticationError" });
  await assert.rejects(paymentIntents.retrieve("pi_none"), { statusCode: 404, code: "resource_missing" });
  await assert.rejects(paymentIntents.create({ amount: 49, currency: "usd" }), { code: "amount_too_small" });
  await assert.rejects(paymentIntents.create({ amount: 550, currency: "isk" }), { param: "amount" });
  await assert.rejects(paymentIntents.create(payment("pm_card_visa", { colour: 1 })), { code: "parameter_unknown" });
  await control("PUT", "limit", { requestsPerSecond: 0 });
  await assert.rejects(paymentIntents.list(), { type: "StripeRateLimitError" });
}

chargesAndRefundsOnce()
  .then(aDeclinedIntentCanStillChargeUntilItIsCancelled)
  .then(keysReplayAnswersAndErrorsForADay)
  .then(aKeyInUseIsRefused)
  .then(listsArePagedBothWays)
  .then(anAuthorisationIsCapturedInPartOrLapses)
  .then(konbiniIsOfferedOnlyWhereItCanBe)
  .then(aDisputeIsListedAndSentSigned)
  .then(errorsHaveStripesTypes)
  .then(() => process.exit());
