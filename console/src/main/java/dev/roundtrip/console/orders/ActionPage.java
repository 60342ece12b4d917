package dev.roundtrip.console.orders;

import dev.roundtrip.api.Call;
import dev.roundtrip.api.orders.OrderStep;
import dev.roundtrip.api.orders.Units;
import dev.roundtrip.base.Money;
import dev.roundtrip.console.orders.OrderAction.Field;
import dev.roundtrip.console.web.Input;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.console.words.Words;
import dev.roundtrip.runtime.http.Reply;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The form of any action. It carries the amount that it has told the person, and is shown again
 * unless that is the true one: so when an amount has just been typed, or the order has moved on.
 *
 * @param part the id of what the form begins, so that it acts once however often it is sent
 * @param revision the order's, on the page that led here
 * @param amount absent until a person has given one that is possible
 */
public record ActionPage(Offer offer, String part, long revision, OptionalLong amount) {
  /** Enough to be unique within one order, and short enough to read out. */
  private static final int ID_LENGTH = 8;

  public static void addTo(Site site) {
    for (OrderAction action : OrderAction.values()) {
      site.page(action.path(), action.access(), visit -> show(visit, action));
      site.form(action.path(), action.access(), visit -> act(visit, action));
    }
  }

  private static Offer offerIn(Visit visit, OrderAction action) {
    Input input = visit.input();
    return new Offer(
        action, OrderPage.find(visit.services(), input.id("id")), input.raw("subject"));
  }

  private static Reply show(Visit visit, OrderAction action) {
    Offer offer = offerIn(visit, action);
    return visit.show(
        "action",
        new ActionPage(
            offer,
            visit.typed("part", UUID.randomUUID().toString().substring(0, ID_LENGTH)),
            Input.countIn(visit.input().text("revision"), "quantity")
                .orElse((long) offer.order().revision()),
            amountToShow(visit, offer)));
  }

  private static OptionalLong amountToShow(Visit visit, Offer offer) {
    Input typed = visit.carried();
    if (!offer.action().asks(Field.AMOUNT) || typed.all("amount").isEmpty()) {
      return offer.amount();
    }
    try {
      long amount = amountOf(offer, typed);
      return amount > offer.most(visit) ? OptionalLong.empty() : OptionalLong.of(amount);
    } catch (PageException alreadySaid) {
      return OptionalLong.empty();
    }
  }

  private static long amountOf(Offer offer, Input form) {
    if (!offer.action().asks(Field.AMOUNT)) {
      return offer.amount().orElseThrow();
    }
    long amount = form.money("amount", offer.order().currency());
    if (amount == 0 && offer.action() == OrderAction.REFUND) {
      throw PageException.invalid("amount");
    }
    return amount;
  }

  private static Reply act(Visit visit, OrderAction action) {
    Input form = visit.input();
    Words words = visit.words();
    Offer offer = offerIn(visit, action);
    long amount = amountOf(offer, form);
    Call<?> call = new ActionForm(form).call(action, amount);
    boolean typed = action.asks(Field.AMOUNT);
    if (offer.stuck().stream().anyMatch(OrderStep::settled)) {
      throw new PageException(409, "order.settled");
    }
    // What is no longer possible may be a second click, which the order service knows as a repeat.
    if (!form.raw("told").equals(Long.toString(amount)) && (typed || offer.possible())) {
      if (typed && amount > offer.most(visit)) {
        throw PageException.invalid("tooMuch");
      }
      return visit.again(Notice.of(Tone.BUSY, words.say("order.review")), Map.of());
    }
    if (action == OrderAction.CHECK) {
      visit.services().payments().check(form.id("id")).get();
    } else {
      visit.services().orders().command(call);
    }
    return visit.goTo(backFrom(visit, offer), ActionOutcome.after(visit, offer, form.raw("part")));
  }

  /** The page that led to the form. */
  public static String backFrom(Visit visit, Offer offer) {
    String back = visit.input().raw("back");
    return back.isEmpty() ? OrderPage.link(offer.order().orderId()) : Visit.ours(back);
  }

  /** Whether the order is no longer as the page that led here showed it. */
  public boolean stale() {
    return revision != offer.order().revision();
  }

  public String consequence(Words words) {
    return amount.isPresent()
        ? ActionWording.of(words, offer, amount.getAsLong())
        : words.say("order.review.first");
  }

  /** As the amount's field shows it at first. */
  public @Nullable BigDecimal usualAmount() {
    OptionalLong usual = offer.amount();
    return usual.isPresent() ? Money.major(usual.getAsLong(), offer.order().currency()) : null;
  }

  /** As it was typed. At first, a warehouse takes everything, and a change takes nothing. */
  public String quantityOf(Units line, List<String> typedLines, List<String> typedQuantities) {
    int at = typedLines.indexOf(ActionForm.nameOf(line));
    if (at >= 0 && at < typedQuantities.size()) {
      return typedQuantities.get(at);
    }
    return offer.action().subject() == OrderAction.Subject.ORDER
        ? ""
        : Long.toString(line.quantity());
  }
}
