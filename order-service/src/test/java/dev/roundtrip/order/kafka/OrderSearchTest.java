package dev.roundtrip.order.kafka;

import static java.util.Optional.empty;
import static org.assertj.core.api.Assertions.assertThat;

import dev.roundtrip.base.Period;
import dev.roundtrip.base.SearchText;
import dev.roundtrip.order.rules.IndexPage;
import dev.roundtrip.order.rules.OrderQuery;
import dev.roundtrip.order.rules.OrderStory;
import dev.roundtrip.order.rules.Status;
import dev.roundtrip.runtime.kafka.Keys;
import dev.roundtrip.runtime.kafka.Stage;
import dev.roundtrip.runtime.kafka.StateTable;
import dev.roundtrip.runtime.kafka.StoredType;
import dev.roundtrip.runtime.kafka.TestTopology;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Line;
import dev.roundtrip.schemas.Route;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds what a search finds, page by page, against the query put to every order. */
class OrderSearchTest {
  private static final OrderQuery.Work ANY_WORK =
      new OrderQuery.Work(empty(), empty(), empty(), empty(), empty(), empty());

  private final Stage<OrderWorker> stage = OrderWorker.stage(TestTopology.KAFKA, Route.STANDARD, 2);
  private final Random random = new Random(20);
  private final Map<String, OrderStory> stored = new TreeMap<>();
  private TestTopology service;
  private int timesCutShort;

  @BeforeEach
  void start(@TempDir Path state) {
    service = new TestTopology(state, List.of(stage));
  }

  @AfterEach
  void stop() {
    service.close();
  }

  @Test
  void everyMixOfFiltersListsExactlyItsOrdersAfterStatusesHaveChanged() {
    storeWithChanges(1200);

    findsWhatEachQueryMatches(Stretch.END);
  }

  @Test
  void theSameOrdersGiveTheSamePagesHoweverTheyCame() {
    storeWithChanges(1200);
    Map<String, IndexPage> grown = dropIndex();

    List<OrderStory> shuffled = new ArrayList<>(stored.values());
    Collections.shuffle(shuffled, random);
    tell(worker -> shuffled.forEach(new OrderIndex(worker.partition())::update));

    assertThat(dropIndex()).hasSizeGreaterThan(5).isEqualTo(grown);
  }

  @Test
  void whatFormatOneStoredIsFoundBeforeDuringAndAfterTheSweep() {
    storeWithChanges(400);
    service.pass(Duration.ofSeconds(2));
    Map<String, IndexPage> whole = dropIndex();
    tell(worker -> worker.partition().table(ErasureSweep.SWEEP_TABLE).delete("index"));
    service.pass(Duration.ofSeconds(1));
    IndexSweep sweep = ask(worker -> new IndexSweep(worker.partition(), bookOf(worker)));

    for (int step = 1; !sweep.reached().equals(Stretch.END); step++) {
      if (step % 4 == 1) {
        findsWhatEachQueryMatches(sweep.reached());
      }
      Instant now = TestTopology.START.plusSeconds(step);
      tell(worker -> sweep.tick(now));
    }

    assertThat(dropIndex()).isEqualTo(whole);
  }

  @Test
  void aSearchThatIsCutShortGoesOnWhereItStopped() {
    int orders = OrderSearch.MAX_ORDERS_READ + 100;
    store(
        IntStream.range(0, orders)
            .mapToObj(
                number -> story(number, number == orders - 1 ? Status.FAILED : Status.COMPLETED))
            .toList());

    OrderQuery query =
        query(Optional.of(Status.FAILED), Optional.of("ORD"), empty(), empty(), empty(), null);

    assertThat(pagesOf(query, Stretch.END)).containsExactly(idOf(orders - 1));
    assertThat(timesCutShort).isOne();
  }

  @Test
  void aCustomerWithVeryManyOrdersHasThemAllListed() {
    store(IntStream.range(0, 1100).mapToObj(number -> story(number, Status.COMPLETED)).toList());
    tell(
        worker -> {
          CustomerLinks links = linksOf(worker);
          IntStream.range(0, 1050)
              .forEach(number -> links.add(links.between("guest", idOf(number))));
        });

    for (OrderQuery query :
        List.of(
            query(empty(), empty(), empty(), Optional.of("guest"), empty(), null),
            query(empty(), empty(), Optional.of(" Guest"), empty(), empty(), null))) {
      assertThat(pagesOf(query, Stretch.END))
          .containsExactlyInAnyOrderElementsOf(
              IntStream.range(0, 1050).mapToObj(OrderSearchTest::idOf).toList());
    }
  }

  private void findsWhatEachQueryMatches(String indexedThrough) {
    int found = 0;
    for (int round = 0; round < 40; round++) {
      int number = random.nextInt(stored.size());
      Instant from = TestTopology.START.plusMillis(random.nextInt(300));
      OrderQuery query =
          query(
              sometimes(anyStatus()),
              sometimes("ORD-2027-000"),
              sometimes(
                      "" + number % 100,
                      "ord-2027-00" + number / 1000,
                      "PI_" + number,
                      "9400 1000 " + number,
                      customerOf(number))
                  .or(() -> sometimes("" + number)),
              sometimes(customerOf(number)),
              sometimes("main", "osaka"),
              sometimes(new Period(from, from.plusMillis(150), ZoneOffset.UTC)).orElse(null));
      List<String> expected =
          stored.values().stream()
              .filter(story -> query.matches(story, customerOf(numberOf(story))::equals))
              .sorted(Comparator.comparing(story -> OrderSearch.placeOf(story, query), Keys.ORDER))
              .map(OrderStory::orderId)
              .toList();
      assertThat(pagesOf(query, indexedThrough)).as("round " + round).isEqualTo(expected);
      found += expected.isEmpty() ? 0 : 1;
    }
    assertThat(found).isGreaterThan(10);
  }

  private List<String> pagesOf(OrderQuery query, String indexedThrough) {
    return ask(
        worker -> {
          OrderBook book = bookOf(worker);
          List<String> ids = new ArrayList<>();
          Optional<String> after = Optional.of("");
          while (after.isPresent()) {
            List<OrderStory> page = new ArrayList<>();
            after =
                new OrderSearch(
                        book,
                        linksOf(worker),
                        indexedThrough,
                        query,
                        story -> page.add(story) && page.size() < 70)
                    .fillFrom(after.get());
            timesCutShort += after.isPresent() ? 1 : 0;
            page.forEach(story -> ids.add(story.orderId()));
            if (page.size() == 70) {
              after = Optional.of(OrderSearch.placeOf(page.get(69), query));
            }
          }
          return ids;
        });
  }

  private Status anyStatus() {
    List<Status> all = List.of(Status.values());
    return all.get(random.nextInt(all.size()));
  }

  @SafeVarargs
  private <T> Optional<T> sometimes(T... choices) {
    return random.nextInt(3) == 0 ? Optional.of(choices[random.nextInt(choices.length)]) : empty();
  }

  private static OrderQuery query(
      Optional<Status> status,
      Optional<String> prefix,
      Optional<String> text,
      Optional<String> customer,
      Optional<String> warehouse,
      Period placed) {
    return new OrderQuery(
        status,
        empty(),
        prefix,
        text.flatMap(SearchText::of),
        customer,
        warehouse,
        placed == null ? Period.ALWAYS : placed,
        empty(),
        ANY_WORK);
  }

  private void storeWithChanges(int orders) {
    for (int pass = 0; pass < 3; pass++) {
      List<OrderStory> stories = new ArrayList<>();
      for (int number = 0; number < orders; number++) {
        stories.add(story(number, anyStatus()));
      }
      Collections.shuffle(stories, random);
      store(stories);
    }
    tell(
        worker -> {
          CustomerLinks links = linksOf(worker);
          IntStream.range(0, orders)
              .forEach(number -> links.add(links.between(customerOf(number), idOf(number))));
        });
  }

  private void store(List<OrderStory> stories) {
    tell(
        worker ->
            stories.forEach(
                story -> worker.book().save(stored.put(story.orderId(), story), story)));
  }

  /** Leaves the store as format 1 would have, and gives the pages that it had. */
  private Map<String, IndexPage> dropIndex() {
    return ask(
        worker -> {
          StateTable<IndexPage> pages =
              worker.partition().table(StoredType.of("index", IndexPage.class));
          StateTable<OrderIndex.Summary> summaries =
              worker.partition().table(StoredType.of("index-summary", OrderIndex.Summary.class));
          Map<String, IndexPage> all = new TreeMap<>();
          for (var page : pages.scan("", null, Integer.MAX_VALUE)) {
            assertThat(summaries.get(page.getKey()))
                .contains(new OrderIndex.Summary(page.getValue().kinds()));
            all.put(page.getKey(), page.getValue());
            pages.delete(page.getKey());
            summaries.delete(page.getKey());
          }
          return all;
        });
  }

  /** Three orders share each millisecond. */
  private static OrderStory story(int number, Status status) {
    return new OrderStory(
        idOf(number),
        List.of(Line.of("MUG", 1)),
        Route.STANDARD,
        new Context(
            5000,
            "JPY",
            number % 97 == 0 ? "osaka" : "main",
            TestTopology.START.plusMillis(number / 3),
            null,
            Map.of(Context.PAYMENT_ID, "pi_" + number, Context.TRACKING_CODE, "94001000" + number)),
        "",
        status,
        null,
        List.of(),
        List.of(),
        null);
  }

  private static String idOf(int number) {
    return "ORD-2027-%06d".formatted(number);
  }

  private static int numberOf(OrderStory story) {
    return Integer.parseInt(story.orderId().substring("ORD-2027-".length()));
  }

  private static String customerOf(int number) {
    return "cus_" + number % 7;
  }

  /** As a new owner of the partition has it, with nothing in memory. */
  private static OrderBook bookOf(OrderWorker worker) {
    return new OrderBook(worker.partition());
  }

  private static CustomerLinks linksOf(OrderWorker worker) {
    return new CustomerLinks(worker.partition(), Fingerprints.of(worker.partition()));
  }

  private <T> T ask(Function<OrderWorker, T> question) {
    return service.ask(stage, question);
  }

  private void tell(Consumer<OrderWorker> action) {
    ask(
        worker -> {
          action.accept(worker);
          return true;
        });
  }
}
