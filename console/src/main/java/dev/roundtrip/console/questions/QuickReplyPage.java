package dev.roundtrip.console.questions;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.ProductApi;
import dev.roundtrip.api.questions.PublicApi;
import dev.roundtrip.api.questions.QuestionApi;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Questions;
import dev.roundtrip.console.remote.Versioned;
import dev.roundtrip.console.web.Edits;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Undo;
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
public record QuickReplyPage(
    String productId, ProductApi.Buttons buttons, String version, List<Product> products) {
  private static final String SAVE = "/console/questions/save";
  private static final int MAX_SUGGESTIONS = 200;

  public static void addTo(Site site) {
    site.page(Section.QUESTIONS, QuickReplyPage::show);
    site.form(SAVE, Access.EDIT, QuickReplyPage::save);
    site.form("/console/questions/inherit", Access.EDIT, QuickReplyPage::inherit);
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

  /** The stored rows, merged with those that were typed and not saved. */
  public List<QuickReply> rows(Visit visit) {
    return visit
        .edits()
        .rows(
            "question",
            QuickReplyRows.in(visit.carried()),
            buttons.quickReplies(),
            QuickReplyRows::textOf);
  }

  /** The product that a trial is about until another is typed. */
  public String usualProduct() {
    return productId.isEmpty() && !products.isEmpty() ? products.get(0).productId() : productId;
  }

  /** What a product's page needs. Only the shop knows the address at which browsers reach qa. */
  public String widgetLine() {
    String product = usualProduct().isEmpty() ? "PRODUCT_ID" : usualProduct();
    return "<script src=\"https://QA_ADDRESS%s\" data-product=\"%s\" async></script>"
        .formatted(PublicApi.WIDGET.path(), product.replace("&", "&amp;").replace("\"", "&quot;"));
  }

  private static Reply show(Visit visit) {
    Questions questions = visit.services().questions();
    String productId = visit.input().text("product");
    Fetch<ProductApi.ProductPage> products = questions.products("", "", MAX_SUGGESTIONS);
    Versioned<ProductApi.Buttons> buttons = questions.buttons(productId).get();
    return visit.show(
        "quickReplies",
        new QuickReplyPage(
            productId, buttons.value(), buttons.version(), products.get().products()));
  }

  /** Every button of the form saves all of it, so that moving a row loses no typing. */
  private static Reply save(Visit visit) {
    Input form = visit.input();
    List<QuickReply> rows = QuickReplyRows.all(form);
    QuickReply removed = null;
    for (int at = 0; at < rows.size(); at++) {
      String row = Integer.toString(at);
      if (form.text("remove").equals(row)) {
        removed = rows.set(at, new QuickReply("", ""));
      } else if (form.text("raise").equals(row) && at > 0) {
        Collections.swap(rows, at, at - 1);
      }
    }
    String version =
        visit
            .services()
            .questions()
            .setButtons(
                form.text("product"), QuickReplyRows.withoutBlanks(rows), form.raw("version"));
    return removed == null
        ? visit.done("replies.saved")
        : undoable(visit, version, visit.words().say("replies.removed", removed.question()));
  }

  private static Reply inherit(Visit visit) {
    Input form = visit.input();
    String version =
        visit.services().questions().inheritButtons(form.id("product"), form.raw("version"));
    return undoable(visit, version, visit.words().say("replies.saved"));
  }

  /** Undoing saves the rows as the form had them, unless somebody has saved over that version. */
  private static Reply undoable(Visit visit, String version, String done) {
    Input form = visit.input();
    List<Map.Entry<String, String>> fields =
        new ArrayList<>(QuickReplyRows.fieldsOf(QuickReplyRows.in(form)));
    fields.add(Map.entry("product", form.text("product")));
    fields.add(Map.entry("version", version));
    // No row counts as stored, so that a merge keeps them all.
    fields.add(Map.entry(Edits.MARKS, ""));
    return visit.goTo(visit.here(), Notice.of(Tone.GOOD, done), new Undo(SAVE, fields));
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
}
