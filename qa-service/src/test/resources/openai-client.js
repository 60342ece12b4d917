// A program that uses OpenAI's own client, with only its base URL and key changed.
const assert = require("node:assert/strict");
const { OpenAI } = require("openai");

const clients = process.argv.slice(2).map((at) => new OpenAI({ baseURL: `http://${at}/ai/v1`, apiKey: "program" }));
const chats = (number = 0) => clients[number % clients.length].chat.completions;
const asking = (content, more) => ({ model: "small", messages: [{ role: "user", content }], ...more });

async function main() {
  const tools = [{ type: "function", function: { name: "stock", parameters: { type: "object" } } }];
  const request = asking("stock?", { tools });
  const answers = await Promise.all(
    Array.from({ length: 100 }, (_, number) =>
      number < 50 ? chats(number).create(request) : chats(number).stream(request).finalChatCompletion(),
    ),
  );
  for (const { choices: [{ finish_reason, message }] } of answers) {
    const [{ id, function: { name, arguments: given } }] = message.tool_calls;
    assert.deepEqual([finish_reason, id, name, given], ["tool_calls", "call_1", "stock", '{"sku":"MUG"}']);
  }
  assert.equal(answers[0].usage.prompt_tokens, 1000);
  assert.equal(answers[99].usage, undefined);

  const result = { role: "tool", tool_call_id: "call_1", content: "3 left" };
  const messages = [...request.messages, answers[0].choices[0].message, result];
  const last = await chats()
    .stream({ ...request, messages, stream_options: { include_usage: true } })
    .finalChatCompletion();
  assert.deepEqual([last.choices[0].message.content, last.usage.completion_tokens], ["I read: 3 left", 100]);

  for (const text of ["us", "US"]) {
    assert.equal((await chats().create(asking(text))).choices[0].message.content, `I read: ${text}`);
  }
  await assert.rejects(chats().create(asking("refuse", { stream: true })), { status: 400, code: "too_long" });
  for (const number of [0, 1]) {
    await assert.rejects(chats(number).stream(asking("break")).finalChatCompletion(), /broke off/);
  }
  assert.equal((await clients[0].models.list()).data[0].id, "small");
}

main().catch((error) => {
  console.error(error);
  process.exit(1);
});
