package dev.roundtrip.importer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roundtrip.api.questions.Product;
import dev.roundtrip.tables.ColumnChoices;
import dev.roundtrip.tables.ReadOptions;
import dev.roundtrip.tables.Wording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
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
    assertThatThrownBy(() -> read("id,title\n..,Mug")).hasMessageContaining("line 2: productId");
  }

  private static final String SHOPIFY =
      """
      Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Cost per item,Status
      bowl,,,,Large,BOWL-L,3,
      bowl,Bowl,<p>Oak &amp; wax.</p><p>Hand wash.</p>,Size,Small,'0012,2,active
      bowl,,,,,,,
      jug,Jug,,Title,Default Title,,4,active
      vase,Vase,<p>Next year's.</p>,Title,Default Title,VASE,4,draft
      """;

  @Test
  void eachOfShopifysVariantsIsAProductWithItsParentsWords() throws IOException {
    ProductFile file = open(SHOPIFY, ColumnChoices.NONE);

    assertThat(file.products())
        .containsExactly(
            new Product("BOWL-L", "Bowl", "Oak & wax. Hand wash.\nSize: Large", "BOWL-L"),
            new Product("0012", "Bowl", "Oak & wax. Hand wash.\nSize: Small", "0012"),
            new Product("jug", "Jug", "", ""));
    assertThat(file.notes().sentences(Wording.PLAIN))
        .containsExactly(
            "line 4: this is only a picture of bowl, so the row is passed over.",
            "line 6: vase is not published, so the row is passed over.");
  }

  @Test
  void aVariantTakesTheFactsThatOnlyItsParentHas() throws IOException {
    assertThat(read("Handle,Title,Variant SKU,Vendor\nbowl,Bowl,S,Acme\nbowl,,L,\n", "Vendor"))
        .extracting(Product::facts)
        .containsExactly("Vendor: Acme", "Vendor: Acme");
  }

  @Test
  void variantsThatShareAnIdAreOneProduct() throws IOException {
    assertThat(open(SHOPIFY, ColumnChoices.parse("productId=Handle", "")).products())
        .startsWith(
            new Product("bowl", "Bowl", "Oak & wax. Hand wash.\nSize: Large\nSize: Small", ""));
  }

  @Test
  void wooCommercesVariationsTakeTheirParentsDescription() throws IOException {
    assertThat(
            read(
                """
                ID,Type,SKU,Name,Published,Short description,Description,In stock?,Parent
                7,variable,,Hat &amp; band,1,Warm.,<p>Wool.</p>\\nDry flat.,1,
                8,variation,HAT-S,Hat - S,1,,Fits 54 cm.,1,id:7
                9,simple,NEXT,Secret,-1,,,1,
                """))
        .containsExactly(
            new Product("7", "Hat & band", "Warm.\nWool. Dry flat.", ""),
            new Product("8", "Hat - S", "Warm.\nWool. Dry flat.\nFits 54 cm.", "HAT-S"));
  }

  @Test
  void anyColumnCanBeChosen() throws IOException {
    assertThat(
            open("Nr,Artikel\n1,Tasse", ColumnChoices.parse("productId=Nr, title=Artikel", ""))
                .products())
        .containsExactly(new Product("1", "Tasse", null, null));
  }

  private List<Product> read(String text, String... moreFacts) throws IOException {
    return open(text, ColumnChoices.NONE, moreFacts).products();
  }

  private ProductFile open(String text, ColumnChoices choices, String... moreFacts)
      throws IOException {
    Path file = Files.writeString(folder.resolve("products.csv"), text);
    return ProductFile.read(file, ReadOptions.DEFAULT.choosing(choices), List.of(moreFacts));
  }
}
