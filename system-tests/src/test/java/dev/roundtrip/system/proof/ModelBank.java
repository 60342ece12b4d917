package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Move.Kind.DUE;
import static dev.roundtrip.system.proof.Move.Kind.MISHAP;

import dev.roundtrip.runtime.step.Facts;
import dev.roundtrip.runtime.step.Facts.Dispute;
import dev.roundtrip.runtime.step.Facts.Verdict;
import dev.roundtrip.runtime.step.Outcome;
import dev.roundtrip.runtime.step.PaymentStatement;
import dev.roundtrip.runtime.step.PaymentStatement.Refund;
import dev.roundtrip.runtime.step.Work;
import dev.roundtrip.runtime.step.rules.Operation;
import dev.roundtrip.schemas.Context;
import dev.roundtrip.schemas.Failure;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One payment with its refunds and disputes. It is read through the adapters' own {@link
 * PaymentStatement}, and knows no idempotency key but that of a request that is still on its way.
 *
 * @param stray a request for a refund that has gone astray
 */
record ModelBank(State state, PaymentStatement statement, @Nullable Refund stray)
    implements ProviderBooks {
  private static final String ID = "pi";
  private static final Map<String, String> REFERENCES = Map.of(Context.PAYMENT_ID, ID);
  static final ModelBank UNTOUCHED =
      new ModelBank(State.NONE, new PaymentStatement(ID, 0, List.of(), List.of()), null);

  enum State {
    NONE,
    OPEN,
    AUTHORISED,
    TAKEN,
    BARRED
  }

  @Override
  public List<Reply> take(Operation operation, Work work) {
    if (operation == Operation.PREPARE) {
      return List.of(in(State.OPEN).reply(DUE, work));
    }
    if (operation == Operation.EXECUTE && state == State.OPEN) {
      return List.of(paid(work.context()).reply(DUE, work), in(State.BARRED).reply(MISHAP, work));
    }
    if (operation == Operation.CAPTURE && state == State.AUTHORISED) {
      return List.of(
          received(work.context().amount()).reply(DUE, work), in(State.BARRED).reply(MISHAP, work));
    }
    if (operation == Operation.ABANDON && state != State.TAKEN) {
      return List.of(in(State.BARRED).reply(DUE, work));
    }
    if (operation == Operation.REVIEW && state == State.TAKEN) {
      Facts facts = statement.facts(work);
      return List.of(new Reply(DUE, "found", this, new Outcome.Found(facts)));
    }
    return operation == Operation.COMPENSATE ? compensate(work) : List.of(reply(DUE, work));
  }

  private Reply reply(Move.Kind kind, Work work) {
    Outcome outcome =
        switch (state) {
          case NONE, OPEN -> new Outcome.Open(REFERENCES);
          case AUTHORISED -> new Outcome.Authorised(REFERENCES, World.LAPSE);
          case TAKEN -> statement.standing(work);
          case BARRED -> new Outcome.Refused(Failure.REFUSED, "canceled");
        };
    return new Reply(kind, outcome.getClass().getSimpleName(), this, outcome);
  }

  private List<Reply> compensate(Work work) {
    if (state != State.TAKEN) {
      BrokenPromise.unless(work.part().isEmpty(), "a part refunds money that was never taken");
      return List.of(new Reply(DUE, "released", in(State.BARRED), new Outcome.Undone(Map.of())));
    }
    Optional<Outcome> instead = statement.insteadOfRefunding(work);
    if (instead.isPresent()) {
      return List.of(new Reply(DUE, instead.get().getClass().getSimpleName(), this, instead.get()));
    }
    boolean divided = PaymentStatement.divided(work);
    long amount = divided ? work.context().amount() : statement.received() - refunded();
    BrokenPromise.unless(
        !divided || (amount > 0 && amount <= left()), "a refund is asked for beyond the charge");
    if (amount > left() || disputeOpen()) {
      return List.of(
          new Reply(
              DUE, "disputed", this, new Outcome.Refused(Failure.REFUSED, "charge_disputed")));
    }
    Map<String, String> tags = PaymentStatement.tagsOf(work);
    String id = "re_" + work.context().seriesOf(work.step()) + "_" + work.attempt();
    Refund made = new Refund(id, amount, tags, true, null);
    List<Reply> replies = new ArrayList<>();
    replies.add(making(work, DUE, "refunded", made));
    replies.add(making(work, MISHAP, "pending", new Refund(id, amount, tags, false, null)));
    replies.add(making(work, MISHAP, "refused", failed(made)));
    if (stray == null) {
      replies.add(new Reply(MISHAP, "astray", new ModelBank(state, statement, made), NO_ANSWER));
    }
    return replies;
  }

  private Reply making(Work work, Move.Kind kind, String what, Refund refund) {
    return new Reply(kind, what, with(refund), with(refund).statement.made(work, refund));
  }

  @Override
  public List<Happening> happenings() {
    List<Happening> all = new ArrayList<>();
    if (stray != null) {
      ModelBank clear = new ModelBank(state, statement, null);
      all.add(new Happening(DUE, "never gets a request", clear, false));
      boolean repeat = statement.refunds().stream().anyMatch(it -> it.id().equals(stray.id()));
      if (!repeat && stray.amount() <= left() && !disputeOpen()) {
        all.add(new Happening(DUE, "gets a late request", clear.with(stray), false));
      }
    }
    for (Refund refund : unfailed().toList()) {
      if (!refund.arrived()) {
        Refund arrived = new Refund(refund.id(), refund.amount(), refund.tags(), true, null);
        all.add(new Happening(DUE, "finishes " + refund.id(), with(arrived), false));
      }
      all.add(new Happening(MISHAP, "fails " + refund.id(), with(failed(refund)), true));
    }
    for (Dispute dispute : statement.disputes()) {
      if (dispute.verdict() == Verdict.OPEN) {
        for (Verdict verdict : List.of(Verdict.WON, Verdict.LOST)) {
          ModelBank ended = with(new Dispute(dispute.id(), dispute.amount(), verdict));
          all.add(new Happening(DUE, "ends the dispute as " + verdict, ended, true));
        }
      }
    }
    if (state == State.AUTHORISED) {
      all.add(new Happening(MISHAP, "ends the authorisation", in(State.BARRED), true));
    }
    return all;
  }

  @Override
  public boolean awaitsStray() {
    return stray != null;
  }

  /** Once the card has been accepted. */
  ModelBank paid(Context context) {
    return context.capturesAtDispatch() ? in(State.AUTHORISED) : received(context.amount());
  }

  ModelBank received(long amount) {
    return new ModelBank(State.TAKEN, new PaymentStatement(ID, amount, List.of(), List.of()), null);
  }

  Optional<ModelBank> refundedByHand(long amount) {
    String id = "re_hand_" + statement.refunds().stream().filter(ModelBank::byHand).count();
    return amount == 0 || amount > left() || disputeOpen()
        ? Optional.empty()
        : Optional.of(with(new Refund(id, amount, Map.of(), true, null)));
  }

  /** The buyer challenges all that has not come back. */
  Optional<ModelBank> disputed() {
    return left() <= 0 || !statement.disputes().isEmpty()
        ? Optional.empty()
        : Optional.of(with(new Dispute("dp", left(), Verdict.OPEN)));
  }

  /** What the shop still has. */
  long left() {
    return statement.received() - refunded() - withheld();
  }

  long refunded() {
    return unfailed().mapToLong(Refund::amount).sum();
  }

  /** The disputes that are open or lost. */
  long withheld() {
    return statement.disputes().stream()
        .filter(dispute -> dispute.verdict() != Verdict.WON)
        .mapToLong(Dispute::amount)
        .sum();
  }

  /** The refunds that have not failed, of one of payment's series. */
  List<Refund> refundsOf(String series) {
    return unfailed().filter(refund -> refund.id().startsWith("re_" + series + "_")).toList();
  }

  boolean hasFailedRefund() {
    return statement.refunds().stream().anyMatch(refund -> refund.failure() != null);
  }

  static boolean byHand(Refund refund) {
    return refund.tags().isEmpty();
  }

  Stream<Refund> unfailed() {
    return statement.refunds().stream().filter(refund -> refund.failure() == null);
  }

  private boolean disputeOpen() {
    return statement.disputes().stream().anyMatch(dispute -> dispute.verdict() == Verdict.OPEN);
  }

  private static Refund failed(Refund refund) {
    return new Refund(refund.id(), refund.amount(), refund.tags(), false, "declined");
  }

  private ModelBank in(State next) {
    return new ModelBank(next, statement, stray);
  }

  private ModelBank with(Refund refund) {
    return with(
        replacing(statement.refunds(), it -> it.id().equals(refund.id()), refund),
        statement.disputes());
  }

  private ModelBank with(Dispute dispute) {
    return with(
        statement.refunds(),
        replacing(statement.disputes(), it -> it.id().equals(dispute.id()), dispute));
  }

  private ModelBank with(List<Refund> refunds, List<Dispute> disputes) {
    return new ModelBank(
        state, new PaymentStatement(ID, statement.received(), refunds, disputes), stray);
  }

  /** One that replaces none comes first, as the newest. */
  private static <T> List<T> replacing(List<T> all, Predicate<T> old, T next) {
    return all.stream().anyMatch(old)
        ? all.stream().map(it -> old.test(it) ? next : it).toList()
        : Stream.concat(Stream.of(next), all.stream()).toList();
  }
}
