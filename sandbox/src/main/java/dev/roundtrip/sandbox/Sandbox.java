package dev.roundtrip.sandbox;

import dev.roundtrip.api.server.FaultApi;
import dev.roundtrip.base.Durations;
import dev.roundtrip.runtime.Host;
import dev.roundtrip.runtime.Service;
import dev.roundtrip.runtime.http.Access;
import dev.roundtrip.runtime.http.Api;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.runtime.http.Reply;
import dev.roundtrip.runtime.http.Request;
import dev.roundtrip.runtime.step.Step;
import dev.roundtrip.sandbox.buyer.BuyerRoutes;
import dev.roundtrip.sandbox.buyer.PayPage;
import dev.roundtrip.sandbox.core.Bank;
import dev.roundtrip.sandbox.core.Books;
import dev.roundtrip.sandbox.core.Carrier;
import dev.roundtrip.sandbox.core.FaultTarget;
import dev.roundtrip.sandbox.core.Faults;
import dev.roundtrip.sandbox.core.Gate;
import dev.roundtrip.sandbox.core.ProviderClock;
import dev.roundtrip.sandbox.core.WebhookSender;
import dev.roundtrip.sandbox.easypost.EasyPostRoutes;
import dev.roundtrip.sandbox.easypost.TrackerWebhooks;
import dev.roundtrip.sandbox.label.LabelRoutes;
import dev.roundtrip.sandbox.local.LocalPayments;
import dev.roundtrip.sandbox.local.LocalShipping;
import dev.roundtrip.sandbox.model.ChatCompletions;
import dev.roundtrip.sandbox.stripe.StripeRoutes;
import dev.roundtrip.sandbox.stripe.StripeWebhookSender;
import java.net.URI;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;

/** A payment provider, a carrier and a model that keep their own books and fail on request. */
public final class Sandbox implements Service {
  private static final Pattern WEB_ADDRESS =
      Pattern.compile("https?://[\\w.-]+(:[0-9]{1,5})?(/[\\w./?=&-]*)?");

  private final Host host;
  private final Books books;
  private final Faults faults = new Faults();
  private final Gate gate = new Gate();
  private final ProviderClock clock;
  private final Bank bank;
  private final Carrier carrier;
  private final WebhookSender bankWebhooks;
  private final WebhookSender carrierWebhooks;

  private Sandbox(Host host, Books books) {
    this.host = host;
    this.books = books;
    this.clock = new ProviderClock(books);
    this.bank = new Bank(books, clock);
    this.carrier = new Carrier(books, clock);
    this.bankWebhooks = new WebhookSender(host.vertx(), new StripeWebhookSender(bank));
    this.carrierWebhooks = new WebhookSender(host.vertx(), new TrackerWebhooks(carrier));
  }

  /** Opens the books, which are kept in {@code dataDir}'s folder {@code books}. */
  public static Sandbox open(Host host, Path dataDir) {
    return new Sandbox(host, Books.open(dataDir.resolve("books")));
  }

  public Step payments() {
    return new LocalPayments(bank, faults);
  }

  public Step shipping() {
    return new LocalShipping(carrier, faults);
  }

  public Ledger ledger() {
    return new Ledger(books, bank, carrier);
  }

  public Host host() {
    return host;
  }

  public Bank bank() {
    return bank;
  }

  public Books books() {
    return books;
  }

  @Override
  public String name() {
    return "sandbox";
  }

  @Override
  public void start(Api api) {
    api.serve(
        SandboxApi.IDENTIFY,
        Access.PUBLIC,
        request -> Reply.ok(new SandboxApi.Identity(true)).now());
    api.serve(
        SandboxApi.LEDGER,
        Access.INSPECT,
        request -> LedgerDownload.send(ledger(), request.http().response()));
    api.serve(FaultApi.READ, Access.INSPECT, request -> Reply.ok(faults.inForce()).now());
    api.serve(FaultApi.REPLACE, Access.OPERATE, request -> setFaults(request).now());
    api.serve(SandboxApi.LIMIT, Access.INSPECT, request -> Reply.ok(gate.limit()).now());
    api.serve(SandboxApi.SET_LIMIT, Access.OPERATE, request -> setLimit(request).now());
    api.serve(SandboxApi.ADVANCE_CLOCK, Access.OPERATE, request -> advanceClock(request).now());
    api.serve(SandboxApi.CALLS, Access.INSPECT, request -> Reply.ok(calls()).now());
    api.serve(SandboxApi.SET_WEBHOOK, Access.OPERATE, request -> setWebhook(request).now());
    new ChatCompletions(books, faults).addTo(api);
    new StripeRoutes(books, bank, faults, gate).addTo(api);
    new BuyerRoutes(bank).addTo(api);
    new PayPage(bank).addTo(api);
    new LabelRoutes(carrier).addTo(api);
    new EasyPostRoutes(carrier, faults, gate).addTo(api);
  }

  private Reply setFaults(Request request) {
    faults.replace(request.body());
    return Reply.ok(faults.inForce());
  }

  private Reply setLimit(Request request) {
    Long rate = request.body(SandboxApi.NewLimit.class).requestsPerSecond();
    gate.limitTo(rate == null ? null : rate.intValue());
    return Reply.ok(gate.limit());
  }

  private SandboxApi.CallsByKind calls() {
    SandboxApi.CallsByKind calls = new SandboxApi.CallsByKind();
    for (FaultTarget operation : FaultTarget.values()) {
      calls.put(operation.spelling(), faults.counts().of(operation));
    }
    return calls;
  }

  private Reply setWebhook(Request request) {
    SandboxApi.WebhookEndpoint given = request.body(SandboxApi.WebhookEndpoint.class);
    WebhookSender webhooks =
        given.provider() == SandboxApi.Sender.EASYPOST ? carrierWebhooks : bankWebhooks;
    if (given.url() == null && given.secret() == null) {
      webhooks.sendTo(null);
    } else if (given.url() == null || !WEB_ADDRESS.matcher(given.url()).matches()) {
      throw Problem.invalid("url", "must be an address such as http://127.0.0.1:8080/hooks/stripe");
    } else if (given.secret() == null) {
      throw Problem.invalid("secret", "is missing");
    } else {
      webhooks.sendTo(new WebhookSender.Endpoint(URI.create(given.url()), given.secret()));
    }
    return Reply.ok(new SandboxApi.WebhookAddress(given.url()));
  }

  private Reply advanceClock(Request request) {
    clock.advance(
        Durations.parse(request.body(SandboxApi.ClockAdvance.class).advance())
            .orElseThrow(() -> Problem.invalid("advance", "must be a duration such as 25h")));
    return Reply.ok(new SandboxApi.ClockTime(clock.instant()));
  }

  @Override
  public Optional<String> notReady() {
    return Optional.empty();
  }

  @Override
  public boolean closesLast() {
    return true;
  }

  @Override
  public void close() {
    bankWebhooks.close();
    carrierWebhooks.close();
    books.close();
  }
}
