// A shop's integration, which TypeScriptClientTest type-checks against the generated types.
import createClient from "openapi-fetch";
import type { operations, paths, webhooks } from "./roundtrip";

const roundtrip = createClient<paths>({ baseUrl: "http://localhost:8080" });

export async function placeReadAndCancel(id: string): Promise<string> {
  const placed = await roundtrip.POST("/orders", {
    params: { header: { Prefer: "wait=30" } },
    body: {
      orderId: id,
      lines: [{ sku: "MUG", quantity: 2 }],
      amount: 5000,
      currency: "JPY",
      paymentMethod: "pm_card_visa",
      shippingAddress: { name: "Test Customer", line1: "PO Box 1", city: "Doha", country: "QA" },
    },
  });
  if (placed.error) return placed.error.detail;

  const read = await roundtrip.GET("/orders/{id}", { params: { path: { id: placed.data.orderId } } });
  if (read.error) return read.error.detail;
  if (read.data.status === "FAILED") return read.data.message ?? read.data.status;

  const cancelled = await roundtrip.POST("/orders/{id}/cancel", { params: { path: { id } } });
  return cancelled.error ? cancelled.error.detail : cancelled.data.status;
}

type Webhook = webhooks[keyof webhooks]["post"]["requestBody"]["content"]["application/json"];

export function unitsToPack(webhook: Webhook): number {
  if (webhook.type !== "order.completed") return 0;
  return webhook.data.lines.reduce((sum, line) => sum + line.quantity, 0);
}

export async function mistakes() {
  // @ts-expect-error An order needs its lines.
  await roundtrip.POST("/orders", { body: { orderId: "A", amount: 0, currency: "JPY" } });
  // @ts-expect-error There is no such status.
  await roundtrip.GET("/orders", { params: { query: { status: "LOST" } } });
  const usage = await roundtrip.GET("/questions/usage");
  // @ts-expect-error The count is a number.
  const calls: string | undefined = usage.data?.calls;
  const known: number | undefined = usage.data?.calls;
  return [calls, known];
}

// Fails, and names the operation, if an answer or any part of one has no type.
type Values<T> = T[keyof T];
type Vague<T> = [T] extends [never] ? true : unknown extends T ? true : VaguePart<T>;
type VaguePart<T> = T extends (infer Item)[]
  ? Vague<Item>
  : T extends object
    ? Values<{ [Name in keyof T]-?: Vague<Exclude<T[Name], undefined>> }>
    : false;
type Answer<Id extends keyof operations> = operations[Id]["responses"] extends { 200: { content: infer Content } }
  ? Values<Content>
  : never;
type Routes = Exclude<keyof operations, `on_${string}`>;
type Untyped = Values<{ [Id in Routes]: true extends Vague<Answer<Id>> ? Id : never }>;
export const untyped: Record<Untyped, never> = {};
export const theCheckCanFail: Vague<{ list: { field?: unknown }[] }> = true;
