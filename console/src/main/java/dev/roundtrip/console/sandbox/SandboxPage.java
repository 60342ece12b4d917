package dev.roundtrip.console.sandbox;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.orders.OrderView;
import dev.roundtrip.api.payments.PaymentApi;
import dev.roundtrip.api.server.FaultSettings;
import dev.roundtrip.console.orders.OrderPage;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.console.remote.Urls;
import dev.roundtrip.console.web.Notice;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.console.words.Tone;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.schemas.Route;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sample orders, providers that break on a click, and the orders as they unwind. */
public record SandboxPage(FaultSettings faults, Fetch<OrderList> latest) {
  public static final List<String> OPERATIONS =
      List.of("charge", "capture", "refund", "label", "void", "lookup", "answer");
  public static final List<String> MODES = List.of("ok", "refuse", "down", "hang", "loseAnswer");

  private static final int ORDERS_SHOWN = 10;
  private static final String PAID = "/console/sandbox/paid";

  public static void addTo(Site site, URI sandbox) {
    site.page(
        Section.SANDBOX,
        visit -> {
          Fetch<OrderList> latest =
              visit
                  .services()
                  .orders()
                  .fetch(OrderApi.LIST.of().where(Parameter.LIMIT, ORDERS_SHOWN));
          return visit.show(
              "sandbox", new SandboxPage(visit.services().faults().inForce(), latest));
        });
    site.page("/console/sandbox/pay", Access.OPERATE, visit -> payAsBuyer(visit, sandbox));
    site.page(
        PAID,
        Access.OPERATE,
        visit -> {
          String orderId = visit.input().id("id");
          visit.services().payments().check(orderId).get();
          return visit.goTo(OrderPage.link(orderId));
        });
    site.form("/console/sandbox/place", Access.OPERATE, SandboxPage::place);
    site.form(
        "/console/sandbox/break",
        Access.OPERATE,
        visit -> {
          visit
              .services()
              .faults()
              .set(
                  visit.input().choice("operation", OPERATIONS),
                  visit.input().choice("mode", MODES));
          return visit.goTo(visit.here());
        });
    site.form(
        "/console/sandbox/mend",
        Access.OPERATE,
        visit -> {
          visit.services().faults().clear();
          return visit.done("sandbox.mended");
        });
  }

  public String modeOf(String operation) {
    return Optional.ofNullable(faults.get(operation))
        .map(FaultSettings.Setting::mode)
        .orElse(MODES.get(0));
  }

  /** A redirect, so that the payment's secret is in none of the console's pages. */
  private static Reply payAsBuyer(Visit visit, URI sandbox) {
    if (!visit.services().step(Route.PAYMENT).health().get().sandbox()) {
      throw new PageException(409, "sandbox.pay.real");
    }
    String orderId = visit.input().id("id");
    PaymentApi.OpenPayment payment = visit.services().payments().open(orderId).get();
    return Visit.leaveFor(
        Urls.of(
            sandbox.resolve("/sandbox/pay/" + payment.paymentId()).toString(),
            "client_secret",
            payment.clientSecret(),
            "return_url",
            visit.addressOf(Urls.of(PAID, "id", orderId)),
            "lang",
            visit.words().language()));
  }

  private static Reply place(Visit visit) {
    Services services = visit.services();
    if (!Stream.of(Route.PAYMENT, Route.SHIPPING)
        .allMatch(step -> services.step(step).health().get().sandbox())) {
      throw new PageException(409, "sandbox.real");
    }
    Sample sample =
        Sample.valueOf(
            visit.input().choice("sample", Stream.of(Sample.values()).map(Sample::name).toList()));
    List<OrderView> placed = sample.place(services);
    // A buyer's order goes nowhere until somebody pays it, which its page offers.
    return visit.goTo(
        sample == Sample.BUYER ? OrderPage.link(placed.get(0).orderId()) : visit.here(),
        Notice.of(
            Tone.GOOD,
            visit.words().say("sandbox.placed", visit.words().count(placed.size(), "orders"))));
  }
}
