package dev.roundtrip.benchmarks.books;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.roundtrip.api.Call;
import dev.roundtrip.api.Client;
import dev.roundtrip.api.Page;
import dev.roundtrip.api.Parameter;
import dev.roundtrip.api.UnreachableException;
import dev.roundtrip.api.orders.OrderApi;
import dev.roundtrip.api.stock.StockApi;
import dev.roundtrip.base.Json;
import dev.roundtrip.base.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Fetches a run's orders, its stock and the sandbox's ledger, and has them judged. */
public final class Bookkeeper {
  private static final Duration BETWEEN_LOOKS = Duration.ofSeconds(2);
  private static final Duration MAX_SILENCE = Duration.ofMinutes(1);

  /** Longer than the longest pause between two tries of a call. */
  private static final Duration TIME_TO_SETTLE = Duration.ofSeconds(60);

  private final Settings settings;

  public Bookkeeper(Settings settings) {
    this.settings = settings;
  }

  /** Judges a run that had no {@link Errands}. */
  public Verdict check(Workload workload, BitSet accepted, long[] onHand, boolean calm)
      throws InterruptedException {
    return check(workload, accepted, Map.of(), onHand, calm);
  }

  /**
   * Gives open orders time to end, then judges.
   *
   * @param accepted the orders that were answered with a success
   * @param promised what {@link Errands#finish} gave
   * @param onHand each SKU's stock before the run
   * @param calm whether nothing in the run gave a good order cause to fail
   */
  public Verdict check(
      Workload workload,
      BitSet accepted,
      Map<Integer, String> promised,
      long[] onHand,
      boolean calm)
      throws InterruptedException {
    Instant givesUp = Instant.now().plus(TIME_TO_SETTLE);
    while (true) {
      BooksCheck books = read(workload);
      promised.forEach(books::promised);
      Verdict verdict = books.judge(accepted, onHand, calm);
      // No view says whether a warehouse has heard of a dispatch yet.
      boolean mayChange =
          verdict.faults().containsKey(Verdict.Fault.STUCK)
              || verdict.faults().containsKey(Verdict.Fault.WRONG_STOCK);
      if (!mayChange || Instant.now().isAfter(givesUp)) {
        return verdict;
      }
      Thread.sleep(BETWEEN_LOOKS.toMillis());
    }
  }

  /** How many entries each of the ledger's lists has for the orders with that prefix. */
  public Map<String, Integer> ledgerEntries(String prefix) {
    Map<String, Integer> entries = new HashMap<>();
    readLedger(
        (list, entry) -> {
          if (entry.path("orderId").asText().startsWith(prefix)) {
            entries.merge(list, 1, Integer::sum);
          }
        });
    return entries;
  }

  /** How often the sandbox's model has been asked. */
  public long modelCalls() {
    return readLedger((list, entry) -> {});
  }

  /** Orders come first: once they are all at rest, nothing else can move. */
  private BooksCheck read(Workload workload) {
    BooksCheck books = new BooksCheck(workload);
    readPages("order", OrderApi.LIST.of(), workload.prefix(), books::order);
    readPages("inventory", StockApi.LIST.of(), workload.prefix(), books::level);
    if (workload.usesAnnex()) {
      readPages(
          "inventory",
          StockApi.LIST.of().where(StockApi.WAREHOUSE, Workload.ANNEX),
          workload.prefix(),
          books::level);
    }
    readLedger(books::ledger);
    return books;
  }

  private <T, P extends Page<T>> void readPages(
      String service, Call<P> list, String prefix, Consumer<JsonNode> each) {
    Client.of(settings, service)
        .list(list.where(Parameter.PREFIX, prefix).where(Parameter.LIMIT, Page.MAX_ITEMS))
        .forEach(item -> each.accept(Json.MAPPER.valueToTree(item)));
  }

  /** Entry by entry, because it holds every earlier run too. Returns its count of model calls. */
  private long readLedger(BiConsumer<String, JsonNode> each) {
    URI ledger = URI.create(Client.addressOf(settings, "sandbox") + "/sandbox/ledger");
    long modelCalls = 0;
    try (JsonParser json = Json.MAPPER.createParser(download(ledger))) {
      json.nextToken();
      for (String field = json.nextFieldName(); field != null; field = json.nextFieldName()) {
        if (json.nextToken() == JsonToken.START_ARRAY) {
          while (json.nextToken() == JsonToken.START_OBJECT) {
            each.accept(field, json.readValueAsTree());
          }
        } else if (field.equals("modelCalls")) {
          modelCalls = json.getLongValue();
        }
      }
      return modelCalls;
    } catch (IOException e) {
      throw new UnreachableException("%s cannot be read (%s).".formatted(ledger, e.getMessage()));
    }
  }

  private InputStream download(URI address) throws IOException {
    URLConnection call = address.toURL().openConnection();
    call.setReadTimeout((int) MAX_SILENCE.toMillis());
    settings
        .optional("token")
        .ifPresent(token -> call.setRequestProperty("Authorization", "Bearer " + token));
    return call.getInputStream();
  }
}
