// Decodes records with Confluent's own deserializer, and prints each one's topic, type and time.
// Each topic's records are in a file of its name, as `kcat -f '%S\n%s'` writes them.
const { readFileSync } = require("node:fs");
const { AvroDeserializer, SchemaRegistryClient, SerdeType } = require("@confluentinc/schemaregistry");

async function main(registry, ...topics) {
  const client = new SchemaRegistryClient({ baseURLs: [registry] });
  const deserializer = new AvroDeserializer(client, SerdeType.VALUE, {});
  for (const topic of topics) {
    const input = readFileSync(topic);
    for (let at = 0; at < input.length; ) {
      const start = input.indexOf("\n", at) + 1;
      at = start + Number(input.subarray(at, start).toString());
      const event = await deserializer.deserialize(topic, input.subarray(start, at));
      console.log(`${topic} ${event.type} ${Number(event.time)}`);
    }
  }
}

main(...process.argv.slice(2));
