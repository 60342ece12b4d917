package dev.roundtrip.audit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.audit.books.ProviderCharge;
import dev.roundtrip.audit.provider.ProviderFile;
import dev.roundtrip.base.BadInputException;
import dev.roundtrip.tables.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProviderFileTest {
  @TempDir Path folder;

  private List<ProviderCharge> read(String text) throws IOException {
    return ProviderFile.read(Files.writeString(folder.resolve("list"), text), ReadOptions.DEFAULT);
  }

  @Test
  void stripesExportGivesTheChargesThatTookMoney() throws IOException {
    assertThat(
            read(
                """
        id;Created date (UTC);Amount;Amount Refunded;Currency;Captured;Status;PaymentIntent ID;order_id (metadata)
        ch_0;2026-11-30 14:59:00;1.234,50;0,00;gbp;false;Failed;pi_1;A
        ch_1;2026-11-30 14:59:59;1.234,50;0,00;gbp;true;Paid;pi_1;A
        ch_2;2026-11-30 15:00:00;5000;5000;jpy;true;Refunded;;B
        """))
        .containsExactly(
            new ProviderCharge(
                "pi_1", "A", Instant.parse("2026-11-30T14:59:59Z"), "GBP", 123450, 0L, null, false),
            new ProviderCharge(
                "ch_2",
                "B",
                Instant.parse("2026-11-30T15:00:00Z"),
                "JPY",
                5000,
                5000L,
                null,
                false));
  }

  @Test
  void theLedgerCountsOnlyRefundsThatSucceededAndInOurUnits() throws IOException {
    assertThat(
            read(
                """
        {"refunds": [{"id": "re_1", "orderId": "A", "amount": 50000, "currency": "ISK", "status": "failed"},
                     {"id": "re_2", "orderId": "A", "amount": 50000, "currency": "ISK", "status": "succeeded"}],
         "labels": [], "charges": [{"id": "pi_1", "orderId": "A", "amount": 50000, "currency": "ISK"}]}
        """))
        .containsExactly(new ProviderCharge("pi_1", "A", null, "ISK", 500, 500L, null, true));
  }

  @Test
  void aDisputeCountsUnlessItWasWon() throws IOException {
    assertThat(
            read(
                """
        id,Amount,Currency,Status,Disputed Amount,Dispute Status
        pi_1,5.00,usd,Paid,,
        pi_2,5.00,usd,Disputed,5.00,needs_response
        pi_3,5.00,usd,Disputed,4.00,lost
        pi_4,5.00,usd,Paid,5.00,won
        pi_5,5.00,usd,Paid,5.00,warning_closed
        """))
        .extracting(ProviderCharge::disputed)
        .containsExactly(0L, 500L, 400L, 0L, 0L);
    assertThat(
            read(
                """
        {"disputes": [{"id": "dp_1", "orderId": "A", "amount": 300, "currency": "JPY", "status": "lost"},
                      {"id": "dp_2", "orderId": "B", "amount": 300, "currency": "JPY", "status": "won"}],
         "refunds": [], "charges": [{"id": "pi_1", "orderId": "A", "amount": 500, "currency": "JPY"},
                                    {"id": "pi_2", "orderId": "B", "amount": 500, "currency": "JPY"}]}
        """))
        .extracting(ProviderCharge::disputed)
        .containsExactly(300L, 0L);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "ch_1,5.00,usd,Paid|Export again with the column PaymentIntent ID",
        "pi_1,5.001,usd,Paid|line 3",
        "pi_1,5.00,dollars,Paid|is not an ISO 4217 code",
        "pi_1,5.00,usd,Bezahlt|does not say whether money was taken",
        "pi_1,-5.00,usd,Paid|is negative",
        "pi_0,6.00,usd,Paid|on an earlier line too"
      })
  void aRowThatCannotBeTrustedIsRefused(String row, String why) {
    assertThatThrownBy(() -> read("id,Amount,Currency,Status\npi_0,1.50,usd,Paid\n" + row))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "{\"charges\": [",
        "{\"charges\": []}",
        "{\"charges\": [{\"id\": \"pi_1\"}], \"refunds\": []}"
      })
  void halfALedgerIsRefused(String json) {
    assertThatThrownBy(() -> read(json)).hasMessageContaining("is not a ledger");
  }
}
