package dev.roundtrip.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.tables.ReadOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProductFileTest {
  @TempDir Path folder;

  @Test
  void onlyTheColumnsAskedForBecomeFacts() throws IOException {
    assertThat(read("商品コード,商品名,商品説明,原価,サイズ\nMUG-1,マグ,磁器です。,120,350ml\nCUP-1,カップ,,90,\n", "サイズ"))
        .containsExactly(
            new Product("MUG-1", "マグ", "磁器です。\nサイズ: 350ml", "MUG-1"),
            new Product("CUP-1", "カップ", "", "CUP-1"));
  }

  @Test
  void aRepeatedRowCountsOnceAndAConflictingOneIsRefused() throws IOException {
    assertThat(read("id,title\nmug,Mug\nmug,Mug\n"))
        .containsExactly(new Product("mug", "Mug", null, null));
    assertThatThrownBy(() -> read("id,title\nmug,Mug\nmug,Cup\n"))
        .hasMessageContaining("line 3: mug is described differently on line 2");
  }

  @Test
  void whatTheServiceWouldRefuseIsRefusedWithItsLine() {
    assertThatThrownBy(() -> read("id,title\nmug," + "x".repeat(501)))
        .hasMessageContainingAll("line 2", "500 characters");
    assertThatThrownBy(() -> read("id,title\n..,Mug")).hasMessageContaining("line 2: the id");
  }

  private List<Product> read(String text, String... moreFacts) throws IOException {
    List<Product> products = new ArrayList<>();
    Path file = Files.writeString(folder.resolve("products.csv"), text);
    new ProductFile(file, ReadOptions.DEFAULT, List.of(moreFacts)).forEach(products::add);
    return products;
  }
}
