package dev.roundtrip.tables;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.exc.StreamConstraintsException;
import java.io.IOException;
import java.io.Reader;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** JSON Lines, or one array of objects. A nested value becomes a cell that holds its JSON. */
final class JsonSource implements RowSource {
  private static final JsonFactory JSON =
      JsonFactory.builder()
          .streamReadConstraints(
              StreamReadConstraints.builder().maxStringLength(MAX_ROW_CHARACTERS).build())
          .build();

  private final Path file;
  private final JsonParser parser;
  private final ColumnChoices choices;
  private Header header;
  private long line;
  private long rowStart;

  JsonSource(Path file, Reader text, ColumnChoices choices) throws IOException {
    this.choices = choices;
    this.header = new Header(List.of(), choices);
    this.file = file;
    this.parser = JSON.createParser(text);
  }

  @Override
  public @Nullable Cells next() throws IOException {
    line = 0;
    try {
      JsonToken token = parser.nextToken();
      while (token == JsonToken.START_ARRAY || token == JsonToken.END_ARRAY) {
        token = parser.nextToken();
      }
      if (token == null) {
        return null;
      }
      line = parser.currentTokenLocation().getLineNr();
      rowStart = parser.currentTokenLocation().getCharOffset();
      if (token != JsonToken.START_OBJECT) {
        throw invalid(TablePhrases.NOT_AN_OBJECT.with());
      }
      return readObject();
    } catch (StreamConstraintsException e) {
      throw tooLarge();
    } catch (JsonProcessingException | NumberFormatException e) {
      throw invalid(TablePhrases.NOT_JSON.with());
    }
  }

  private Cells readObject() throws IOException {
    List<String> names = new ArrayList<>();
    List<Cell> cells = new ArrayList<>();
    while (advance() == JsonToken.FIELD_NAME) {
      names.add(parser.currentName());
      cells.add(
          switch (advance()) {
            case VALUE_NULL -> Cell.EMPTY;
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> Cell.of(parser.getDecimalValue());
            case START_ARRAY, START_OBJECT -> Cell.of(readNested());
            default -> Cell.of(parser.getText());
          });
    }
    if (!names.equals(header.names())) {
      header = new Header(names, choices);
    }
    return new Cells(line, cells, header);
  }

  private String readNested() throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator copy = JSON.createGenerator(text)) {
      copy.copyCurrentEventExact(parser);
      while (!copy.getOutputContext().inRoot()) {
        advance();
        copy.copyCurrentEventExact(parser);
      }
    }
    return text.toString();
  }

  private JsonToken advance() throws IOException {
    JsonToken token = parser.nextToken();
    if (parser.currentLocation().getCharOffset() - rowStart > MAX_ROW_CHARACTERS) {
      throw tooLarge();
    }
    return token;
  }

  private RefusedFileException tooLarge() {
    return invalid(TablePhrases.OBJECT_TOO_LARGE.with(MAX_ROW_CHARACTERS));
  }

  private RefusedFileException invalid(Remark cause) {
    return new RefusedFileException(
        file, line > 0 ? line : parser.currentLocation().getLineNr(), cause);
  }

  @Override
  public void close() throws IOException {
    parser.close();
  }
}
