package dev.roundtrip.console.questions;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Questions;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * The buttons of the whole shop or of one product, and a place to try them.
 *
 * @param productId empty for the whole shop
 */
public record QuickReplyPage(String productId, ProductApi.Buttons buttons, List<Product> products) {
  private static final int MAX_SUGGESTIONS = 200;

  public static void addTo(Site site) {
    site.page(Section.QUESTIONS, QuickReplyPage::show);
    site.form("/console/questions/save", Access.EDIT, QuickReplyPage::save);
    site.form(
        "/console/questions/inherit",
        Access.EDIT,
        visit -> {
          visit.services().questions().inheritButtons(visit.input().id("product"));
          return visit.done("replies.saved");
        });
    site.form("/console/questions/ask", Access.EDIT, QuickReplyPage::ask);
    site.form(
        "/console/questions/clear",
        Access.EDIT,
        visit -> {
          visit
              .services()
              .questions()
              .clear(visit.input().text("about"), visit.input().text("asked"));
          return visit.again(Notice.of(Tone.GOOD, visit.words().say("try.cleared")), Map.of());
        });
  }

  /** The rows to edit: those of a form that was refused, or else the stored ones. */
  public List<QuickReply> rows(Visit visit) {
    return visit.carried().all("question").isEmpty()
        ? buttons.quickReplies()
        : withoutBlanks(rowsOf(visit.carried()));
  }

  /** The product that a trial is about until another is typed. */
  public String usualProduct() {
    return productId.isEmpty() && !products.isEmpty() ? products.get(0).productId() : productId;
  }

  private static Reply show(Visit visit) {
    Questions questions = visit.services().questions();
    String productId = visit.input().text("product");
    Fetch<ProductApi.ProductPage> products = questions.products("", "", MAX_SUGGESTIONS);
    return visit.show(
        "quickReplies",
        new QuickReplyPage(
            productId, questions.buttons(productId).get(), products.get().products()));
  }

  /** Every button of the form saves all of it, so that moving a row loses no typing. */
  private static Reply save(Visit visit) {
    Input form = visit.input();
    List<QuickReply> rows = rowsOf(form);
    for (int at = 0; at < rows.size(); at++) {
      String row = Integer.toString(at);
      if (form.text("remove").equals(row)) {
        rows.set(at, new QuickReply("", ""));
      } else if (form.text("raise").equals(row) && at > 0) {
        Collections.swap(rows, at, at - 1);
      }
    }
    visit.services().questions().setButtons(form.text("product"), withoutBlanks(rows));
    return visit.done("replies.saved");
  }

  private static Reply ask(Visit visit) {
    Input form = visit.input();
    String question = form.text("button").isEmpty() ? form.text("asked") : form.text("button");
    QuestionApi.AnswerView answer =
        visit.services().questions().ask(form.text("about"), question).get();
    return visit
        .again(
            null,
            Map.of("asked", question, "answer", answer.answer(), "source", answer.source().name()))
        .with("Location", visit.here() + "#answer");
  }

  private static List<QuickReply> rowsOf(Input form) {
    List<String> questions = form.all("question");
    List<String> labels = form.all("label");
    List<QuickReply> rows = new ArrayList<>();
    for (int at = 0; at < Math.min(questions.size(), labels.size()); at++) {
      rows.add(new QuickReply(questions.get(at).strip(), labels.get(at).strip()));
    }
    return rows;
  }

  private static List<QuickReply> withoutBlanks(List<QuickReply> rows) {
    return rows.stream().filter(row -> !row.equals(new QuickReply("", ""))).toList();
  }
}
