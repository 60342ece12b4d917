package dev.roundtrip.console.sandbox;

import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.orders.OrderList;
import dev.roundtrip.api.server.FaultSettings;
import dev.roundtrip.console.remote.Fetch;
import dev.roundtrip.console.remote.Services;
import dev.roundtrip.console.web.PageException;
import dev.roundtrip.console.web.Section;
import dev.roundtrip.console.web.Site;
import dev.roundtrip.console.web.Visit;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.schemas.Route;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Sample orders, providers that break on a click, and the orders as they unwind. */
public record SandboxPage(FaultSettings faults, Fetch<OrderList> latest) {
  public static final List<String> OPERATIONS =
      List.of("charge", "refund", "label", "void", "lookup", "answer");
  public static final List<String> MODES = List.of("ok", "refuse", "down", "hang", "loseAnswer");

  private static final int ORDERS_SHOWN = 10;

  public static void addTo(Site site) {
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

  private static Reply place(Visit visit) {
    Services services = visit.services();
    if (!Stream.of(Route.PAYMENT, Route.SHIPPING)
        .allMatch(step -> services.step(step).health().get().sandbox())) {
      throw new PageException(409, "sandbox.real");
    }
    Sample sample =
        Sample.valueOf(
            visit.input().choice("sample", Stream.of(Sample.values()).map(Sample::name).toList()));
    sample.place(services);
    return visit.done("sandbox.placed", visit.words().count(sample.orders(), "orders"));
  }
}
