package dev.roundtrip.console.cost;

import dev.roundtrip.api.questions.Analysis;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What an old log of questions would have saved. Nothing of the log is kept. */
public record AnalysisPage(Optional<Analysis> analysis) {
  private static final String PATH = "/console/cost/analysis";

  /** The reader's complaints, by words that they hold, and our sentence for each. */
  private static final List<Map.Entry<String, String>> COMPLAINTS =
      List.of(
          Map.entry("no column named", "columns"),
          Map.entry("encoding=", "encoding"),
          Map.entry("dates=", "dates"),
          Map.entry("sheet=", "sheet"),
          Map.entry("without a time of day", "times"));

  private static final Pattern LINE = Pattern.compile(" line ([0-9]+):");

  public static void addTo(Site site) {
    site.page(
        PATH, Access.REVIEW, visit -> visit.show("analysis", new AnalysisPage(Optional.empty())));
    site.upload(PATH, Access.REVIEW, AnalysisPage::analyze);
  }

  private static Reply analyze(Visit visit) {
    Input form = visit.input();
    Buffer log = visit.upload().orElseThrow(() -> PageException.invalid("log"));
    Fetch<Analysis> analysis =
        visit
            .services()
            .costs()
            .analyze(log.getBytes(), form.text("encoding"), form.text("dates"), form.text("sheet"));
    return analysis
        .failure()
        .filter(failure -> failure.status() == 400)
        .map(
            failure ->
                visit.again(
                    new Notice(
                        Tone.BAD, complaint(visit.words(), failure.detail()), failure.detail()),
                    Map.of()))
        .orElseGet(() -> visit.show("analysis", new AnalysisPage(Optional.of(analysis.get()))));
  }

  private static String complaint(Words words, String detail) {
    Matcher line = LINE.matcher(detail);
    return COMPLAINTS.stream()
        .filter(known -> detail.contains(known.getKey()))
        .findFirst()
        .map(known -> words.say("analysis.bad." + known.getValue()))
        .orElse(
            line.find()
                ? words.say("analysis.bad.line", line.group(1))
                : words.say("analysis.bad"));
  }
}
