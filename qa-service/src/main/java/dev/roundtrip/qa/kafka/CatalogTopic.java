package dev.roundtrip.qa.kafka;

import static java.util.Objects.requireNonNullElse;
import static java.util.concurrent.CompletableFuture.failedFuture;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.api.questions.QuickReply;
import dev.roundtrip.avro.AnswersCleared;
import dev.roundtrip.avro.CatalogChange;
import dev.roundtrip.avro.ProductDescribed;
import dev.roundtrip.avro.QuestionPolicySet;
import dev.roundtrip.avro.QuickRepliesSet;
import dev.roundtrip.base.SteadyClock;
import dev.roundtrip.qa.answers.Question;
import dev.roundtrip.qa.catalog.Catalog;
import dev.roundtrip.qa.catalog.Policy;
import dev.roundtrip.qa.costs.AskedAbout;
import dev.roundtrip.runtime.http.Problem;
import dev.roundtrip.schemas.Topics;
import dev.roundtrip.topics.Kafka;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * Changes the catalog, by writing to its topic. A change completes once this instance has read it
 * back, so the next answer shows it.
 */
public final class CatalogTopic implements AutoCloseable {
  /** One partition gives every instance the same changes in the same order. */
  static final int PARTITION = 0;

  private static final String PRODUCT = "product/";
  private static final String QUICK_REPLIES = "quick-replies/";
  private static final String POLICY = "policy";
  private static final String CLEARED = "cleared";
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  /** A null change removes the key. */
  private record Edit(String key, @Nullable SpecificRecord change) {}

  private final Kafka kafka;
  private final Producer<String, byte[]> producer;
  private final Catalog catalog;
  private final Follower follower;

  /** Sending can block, and a change of policy must see the one before it. */
  private final ExecutorService editor =
      Executors.newSingleThreadExecutor(task -> new Thread(task, "qa-editor"));

  public CatalogTopic(
      Kafka kafka, Producer<String, byte[]> producer, Catalog catalog, Follower follower) {
    this.kafka = kafka;
    this.producer = producer;
    this.catalog = catalog;
    this.follower = follower;
  }

  public CompletableFuture<Void> describe(List<Product> products, String by) {
    return write(
        by,
        () ->
            products.stream()
                .map(product -> new Edit(PRODUCT + product.productId(), Records.of(product)))
                .toList());
  }

  public CompletableFuture<Void> removeProduct(String productId, String by) {
    return write(
        by,
        () ->
            List.of(
                new Edit(PRODUCT + productId, null), new Edit(QUICK_REPLIES + productId, null)));
  }

  public CompletableFuture<Void> setQuickReplies(
      String productId, List<QuickReply> replies, String by) {
    return write(
        by, () -> List.of(new Edit(QUICK_REPLIES + productId, Records.of(productId, replies))));
  }

  public CompletableFuture<Void> removeQuickReplies(String productId, String by) {
    return write(by, () -> List.of(new Edit(QUICK_REPLIES + productId, null)));
  }

  public CompletableFuture<Void> changePolicy(UnaryOperator<Policy> change, String by) {
    return write(by, () -> List.of(new Edit(POLICY, Records.of(change.apply(catalog.policy())))));
  }

  /** Has every instance forget one answer, or with no question all of a product's. */
  public CompletableFuture<Void> clearAnswers(
      String productId, @Nullable Question question, String by) {
    AnswersCleared cleared = new AnswersCleared(productId, question == null ? null : question.id());
    return write(by, () -> List.of(new Edit(CLEARED, cleared)));
  }

  /**
   * Makes a change only if {@code unchanged} holds for all that was written before, on any
   * instance, and no other such change of the subject is under way.
   */
  public CompletableFuture<Void> writeIf(
      String subject, BooleanSupplier unchanged, Supplier<CompletableFuture<Void>> change) {
    Claims.Claim claim = Claims.Claim.on(subject);
    CompletableFuture<Void> changed =
        tombstone(claim.key())
            .thenCompose(
                heard -> {
                  if (!follower.claims().holds(claim) || !unchanged.getAsBoolean()) {
                    throw new Problem(
                        412,
                        "Somebody else has changed this since it was read. Nothing was changed now. Read it again, and send its new ETag.");
                  }
                  return change.get();
                });
    return changed
        .exceptionally(failure -> null)
        .thenCompose(ended -> tombstone(claim.releaseKey()))
        .exceptionally(leftToExpire -> null)
        .thenCompose(released -> changed);
  }

  private CompletableFuture<Void> tombstone(String key) {
    return write("", () -> List.of(new Edit(key, null)));
  }

  /** Writes a first catalog. */
  public CompletableFuture<Void> seed(
      List<Product> products, List<QuickReply> replies, Policy policy) {
    String by = "samples";
    return CompletableFuture.allOf(
        describe(products, by),
        setQuickReplies(Catalog.WHOLE_SHOP, replies, by),
        changePolicy(initial -> policy, by));
  }

  static void apply(CatalogChange record, Catalog catalog, Consumer<Predicate<AskedAbout>> forget) {
    Object change = record.getChange();
    if (change instanceof ProductDescribed product) {
      catalog.set(Records.product(product));
    } else if (change instanceof QuickRepliesSet replies) {
      catalog.setQuickReplies(
          requireNonNullElse(replies.getProductId(), Catalog.WHOLE_SHOP),
          Records.quickReplies(replies));
    } else if (change instanceof QuestionPolicySet policy) {
      catalog.set(Records.policy(policy));
    } else if (change instanceof AnswersCleared cleared) {
      forget.accept(
          about ->
              about.question() != null
                  && about.productId().equals(cleared.getProductId())
                  && (cleared.getQuestionId() == null
                      || cleared.getQuestionId().equals(about.question().id())));
    }
  }

  static void remove(String key, Catalog catalog) {
    if (key.startsWith(PRODUCT)) {
      catalog.removeProduct(key.substring(PRODUCT.length()));
    } else if (key.startsWith(QUICK_REPLIES)) {
      catalog.removeQuickReplies(key.substring(QUICK_REPLIES.length()));
    }
  }

  private CompletableFuture<Void> write(String by, Supplier<List<Edit>> edits) {
    // A task whose time has run out in the queue is not started.
    return CompletableFuture.runAsync(() -> send(edits.get(), by), editor)
        .orTimeout(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
        .exceptionallyCompose(
            failure -> failedFuture(failure instanceof TimeoutException ? unconfirmed() : failure));
  }

  private void send(List<Edit> edits, String by) {
    try {
      List<Future<RecordMetadata>> sent =
          edits.stream().map(edit -> producer.send(recordOf(edit, by))).toList();
      long version = 0;
      for (Future<RecordMetadata> each : sent) {
        version = each.get().offset() + 1;
      }
      follower.reached(version, PATIENCE).get();
    } catch (InterruptedException | ExecutionException | KafkaException e) {
      throw unconfirmed();
    }
  }

  private ProducerRecord<String, byte[]> recordOf(Edit edit, String by) {
    return new ProducerRecord<>(
        kafka.named(Topics.QA_CATALOG),
        PARTITION,
        edit.key(),
        edit.change() == null
            ? null
            : kafka
                .format(Topics.QA_CATALOG)
                .encode(new CatalogChange(SteadyClock.now(), by, edit.change())));
  }

  private static Problem unconfirmed() {
    return new Problem(
        503,
        "Kafka did not confirm the change. It may yet take effect; it is safe to send it again.");
  }

  @Override
  public void close() {
    editor.shutdownNow();
  }
}
