package dev.roundtrip.qa.provider;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChunksTest {
  @Test
  void choicesToolCallsAndUnknownFieldsAreJoined() {
    JsonNode whole =
        joined(
            "{'id': 'c1', 'obfuscation': 'x', 'choices': [{'index': 1, 'delta': {'role': 'assistant', 'content': 'A', 'own': 'x'}, 'logprobs': {'content': [{'token': 'A'}]}}]}",
            "{'choices': [{'index': 0, 'delta': {'tool_calls': [{'index': 0, 'id': 't1', 'function': {'name': 'f', 'arguments': '['}}]}}]}",
            "{'choices': [{'index': 0, 'delta': {'tool_calls': [{'index': 1, 'id': 't2', 'function': {'name': 'g', 'arguments': '2'}}]}}]}",
            "{'choices': [{'index': 0, 'delta': {'tool_calls': [{'index': 0, 'id': '', 'function': {'arguments': ']'}}]}, 'finish_reason': 'tool_calls'}]}",
            "{'choices': [{'index': 1, 'delta': {'role': 'assistant', 'content': 'B', 'own': 'y'}, 'logprobs': {'content': [{'token': 'B'}]}, 'finish_reason': 'stop'}]}",
            "{'choices': [], 'usage': {'cost': 0.10}}");

    assertThat(whole)
        .isEqualTo(
            json(
                """
                {'id': 'c1', 'object': 'chat.completion', 'usage': {'cost': 0.10}, 'choices': [
                  {'index': 0, 'finish_reason': 'tool_calls', 'message': {'role': 'assistant', 'content': null, 'tool_calls': [
                    {'id': 't1', 'function': {'name': 'f', 'arguments': '[]'}},
                    {'id': 't2', 'function': {'name': 'g', 'arguments': '2'}}]}},
                  {'index': 1, 'finish_reason': 'stop', 'logprobs': {'content': [{'token': 'A'}, {'token': 'B'}]},
                   'message': {'role': 'assistant', 'content': 'AB', 'own': 'xy'}}]}
                """));
    Chunks again = new Chunks();
    Chunks.of((ObjectNode) whole).forEach(again::add);
    assertThat(again.completion()).isEqualTo(whole);
  }

  @Test
  void thinkingPartsAndPlainTextMakeAListOfParts() {
    String thinks =
        "{'choices': [{'delta': {'content': [{'type': 'thinking', 'thinking': [{'type': 'text', 'text': 'h'}]}]}}]}";
    String says = "{'choices': [{'delta': {'content': '%s'}}]}";

    assertThat(
            joined(says.formatted(""), thinks, thinks, says.formatted("A"), says.formatted("B"))
                .at("/choices/0/message/content"))
        .isEqualTo(
            json(
                "[{'type': 'thinking', 'thinking': [{'type': 'text', 'text': 'hh'}]}, {'type': 'text', 'text': 'AB'}]"));
  }

  private static JsonNode joined(String... stream) {
    Chunks chunks = new Chunks();
    Stream.of(stream).map(ChunksTest::json).forEach(chunks::add);
    return chunks.completion();
  }

  private static JsonNode json(String text) {
    return ChatJson.parse(text.replace('\'', '"').getBytes(UTF_8));
  }
}
