package dev.roundtrip.system.steps;

import dev.roundtrip.cli.Roundtrip;
import java.io.PrintWriter;
import java.io.StringWriter;

/** What one run of the {@code roundtrip} command came to. */
record Printed(int status, String text) {
  static Printed by(String... arguments) {
    StringWriter text = new StringWriter();
    PrintWriter both = new PrintWriter(text, true);
    return new Printed(Roundtrip.run(both, both, arguments), text.toString());
  }
}
