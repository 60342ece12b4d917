package dev.roundtrip.console.cost;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.questions.Analysis;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import io.vertx.core.buffer.Buffer;
import java.util.List;
import java.util.Optional;

/** What an old log of questions would have saved. Nothing of the log is kept. */
public record AnalysisPage(Optional<Analysis> analysis, List<String> faults) {
  private static final String PATH = "/console/cost/analysis";
  private static final List<Parameter> OPTIONS =
      List.of(
          QuestionApi.ENCODING,
          QuestionApi.DATES,
          QuestionApi.SHEET,
          QuestionApi.COLUMN,
          QuestionApi.IGNORE_COLUMN);

  public static void addTo(Site site) {
    site.page(
        PATH,
        Access.REVIEW,
        visit -> visit.show("analysis", new AnalysisPage(Optional.empty(), List.of())));
    site.upload(PATH, Access.REVIEW, AnalysisPage::analyze);
  }

  private static Reply analyze(Visit visit) {
    Input form = visit.input();
    Buffer log = visit.upload().orElseThrow(() -> PageException.invalid("log"));
    Call<Analysis> call =
        QuestionApi.ANALYZE
            .with(log.getBytes())
            .where(QuestionApi.READER_LANGUAGE, visit.words().language());
    for (Parameter option : OPTIONS) {
      call = call.where(option, form.text(option.name()));
    }
    Fetch<Analysis> analysis = visit.services().costs().fetch(call);
    return visit.show(
        "analysis",
        analysis
            .failure()
            .filter(failure -> failure.status() == 400)
            .map(failure -> new AnalysisPage(Optional.empty(), failure.detail().lines().toList()))
            .orElseGet(() -> new AnalysisPage(Optional.of(analysis.get()), List.of())));
  }
}
