package dev.roundtrip.system.proof;

import static dev.roundtrip.system.proof.Deed.CANCEL_ALL;
import static dev.roundtrip.system.proof.Deed.CANCEL_A_LINE;
import static dev.roundtrip.system.proof.Deed.CANCEL_A_UNIT;
import static dev.roundtrip.system.proof.Deed.CANCEL_RETURN;
import static dev.roundtrip.system.proof.Deed.CHANGE_ADDRESS;
import static dev.roundtrip.system.proof.Deed.DISPATCH_ALL;
import static dev.roundtrip.system.proof.Deed.DISPATCH_A_PARCEL;
import static dev.roundtrip.system.proof.Deed.DISPUTE;
import static dev.roundtrip.system.proof.Deed.LET_SLIP;
import static dev.roundtrip.system.proof.Deed.PACK;
import static dev.roundtrip.system.proof.Deed.RECEIVE_RETURN;
import static dev.roundtrip.system.proof.Deed.REFUND;
import static dev.roundtrip.system.proof.Deed.REFUND_BY_HAND;
import static dev.roundtrip.system.proof.Deed.VOID;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.system.proof.LifeSpace.Race;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Every interleaving of parts that race each other and a cancellation. */
class LifeSearchTest {
  private static final int DEEPER = Integer.getInteger("deeper", 0);

  @ParameterizedTest
  @CsvSource({
    "LABELLED, REFUND CANCEL_A_UNIT, ParcelStillHere ChangeFailed Refunded",
    "LABELLED, CHANGE_ADDRESS DISPATCH_ALL, AddressChanged ParcelDispatched",
    "LABELLED, VOID LET_SLIP, CancelRefused ParcelScanned",
    "LABELLED, REFUND REFUND_BY_HAND, RefundFound refunded_by_hand",
    "LABELLED, REFUND REFUND, Refunded OrderCancelled",
    "AUTHORISED, REFUND DISPATCH_A_PARCEL, AmountReduced CaptureRequested Refunded",
    "SPLIT, CANCEL_A_UNIT DISPATCH_A_PARCEL, LinesCancelled HandedOver",
    "RETURNING, RECEIVE_RETURN REFUND, Restocked Refunded"
  })
  void noRaceOfTwoPartsAndACancellationBreaksAPromise(Stage stage, String pair, String reached) {
    List<Deed> deeds =
        Stream.concat(Stream.of(pair.split(" ")).map(Deed::valueOf), Stream.of(CANCEL_ALL))
            .toList();

    assertThat(search(new Race(stage, deeds, DEEPER))).contains(reached.split(" "));
  }

  @ParameterizedTest
  @CsvSource({
    "LABELLED, REFUND, failed_later timeout",
    "LABELLED, VOID, failed_later ShipmentCancelRetried",
    "LABELLED, DISPUTE, DisputeWon DisputeSettled",
    "RETURNING, RECEIVE_RETURN, failed_later Restocked"
  })
  void norDoMishapsToOnePart(Stage stage, Deed deed, String reached) {
    assertThat(search(new Race(stage, List.of(deed), 2 + DEEPER))).contains(reached.split(" "));
  }

  @Tag("heavy")
  @ParameterizedTest
  @EnumSource
  void norAnyOtherPair(Stage stage) {
    List<Deed> deeds = deedsAt(stage);
    Set<String> seen = new TreeSet<>();
    for (int first = 0; first < deeds.size(); first++) {
      for (Deed second : deeds.subList(first, deeds.size())) {
        List<Deed> racing = new ArrayList<>(List.of(deeds.get(first), second));
        // With either of these, a third racer multiplies the states beyond a test's time.
        if (!racing.contains(DISPUTE) && !racing.contains(CHANGE_ADDRESS)) {
          racing.add(CANCEL_ALL);
        }
        seen.addAll(search(new Race(stage, racing, DEEPER)));
      }
    }

    assertThat(seen).contains("LinesCancelled", "AddressChanged", "ParcelDispatched");
  }

  @Tag("heavy")
  @ParameterizedTest
  @EnumSource
  void norAMishapWhileAPartRacesACancellation(Stage stage) {
    Set<String> seen = new TreeSet<>();
    for (Deed deed : deedsAt(stage)) {
      seen.addAll(search(new Race(stage, List.of(deed, CANCEL_ALL), 1 + DEEPER)));
    }

    assertThat(seen).contains("RefundFailed", "ShipmentCancelFailed");
  }

  @ParameterizedTest
  @EnumSource
  void aBrokenRuleIsFound(LifeMutant mutant) {
    assertThatThrownBy(
            () ->
                IntStream.of(0, 1)
                    .forEach(
                        mishaps -> Search.run(mutant.rules(), new LifeSpace(mutant.race(mishaps)))))
        .isInstanceOf(BrokenPromise.class)
        .rootCause()
        .isInstanceOf(BrokenPromise.class);
  }

  private static List<Deed> deedsAt(Stage stage) {
    List<Deed> deeds =
        new ArrayList<>(
            List.of(
                REFUND,
                CANCEL_A_UNIT,
                CANCEL_A_LINE,
                PACK,
                VOID,
                DISPATCH_A_PARCEL,
                DISPATCH_ALL,
                CHANGE_ADDRESS,
                REFUND_BY_HAND,
                DISPUTE,
                LET_SLIP));
    if (stage == Stage.RETURNING) {
      deeds.addAll(List.of(RECEIVE_RETURN, CANCEL_RETURN));
    }
    return deeds;
  }

  private static Set<String> search(Race race) {
    Search.Result result = Search.run(new Rules(), new LifeSpace(race));
    System.out.printf("%,d states in %s%n", result.states(), race);
    return result.seen();
  }
}
