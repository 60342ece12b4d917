package dev.roundtrip.qa.provider;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.util.function.Consumer;

/** Finds the data of each server-sent event, however the stream's bytes are cut. */
final class EventParser {
  private static final String DATA = "data:";

  private final ByteArrayOutputStream line = new ByteArrayOutputStream();
  private final StringBuilder data = new StringBuilder();
  private final Consumer<String> events;

  EventParser(Consumer<String> events) {
    this.events = events;
  }

  void add(byte[] bytes) {
    int start = 0;
    for (int at = 0; at < bytes.length; at++) {
      if (bytes[at] == '\n') {
        line.write(bytes, start, at - start);
        start = at + 1;
        endLine();
      }
    }
    line.write(bytes, start, bytes.length - start);
  }

  /** Some servers leave out the empty line after their last event. */
  void end() {
    add(new byte[] {'\n', '\n'});
  }

  private void endLine() {
    String text = line.toString(UTF_8);
    line.reset();
    if (text.startsWith(DATA)) {
      data.append(text, DATA.length(), text.length()).append('\n');
    } else if (text.isBlank()) {
      String event = data.toString().strip();
      data.setLength(0);
      if (!event.isEmpty()) {
        events.accept(event);
      }
    }
  }
}
