package dev.roundtrip.system.proof;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes all fields of an object, and all fields of those, as a short text that can be compared.
 */
final class FieldEncoder {
  private static final char END = 0;
  private static final char NULL = 1;
  private static final char FALSE = 2;
  private static final char TRUE = 3;
  private static final char LIST = 4;
  private static final char MAP = 5;
  private static final char NUMBER = 6;

  /** A class's symbol, and how to read the fields that count. */
  private record Shape(char symbol, List<Function<Object, Object>> fields) {}

  private final Map<Field, Function<Object, Object>> replaced = new HashMap<>();
  private final List<Field> omitted = new ArrayList<>();
  private final Map<Class<?>, Shape> shapes = new HashMap<>();
  private final Map<Object, Character> symbols = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  FieldEncoder omit(Class<?> type, String... fields) {
    for (String name : fields) {
      omitted.add(field(type, name));
    }
    return this;
  }

  /** Writes what the function makes of the field's owner in place of the field. */
  <T> FieldEncoder replace(Class<T> type, String name, Function<T, Object> instead) {
    replaced.put(field(type, name), owner -> instead.apply(type.cast(owner)));
    return this;
  }

  String encode(Object value) {
    text.setLength(0);
    write(value);
    return text.toString();
  }

  private void write(@Nullable Object value) {
    if (value == null) {
      text.append(NULL);
    } else if (value instanceof Boolean yes) {
      text.append(yes ? TRUE : FALSE);
    } else if (value instanceof Long number) {
      // There may be more of these than symbols.
      text.append(NUMBER).append(number.longValue()).append(END);
    } else if (value instanceof Record) {
      writeFields(value);
    } else if (value instanceof String
        || value instanceof Enum
        || value instanceof Number
        || value instanceof Duration
        || value instanceof Instant) {
      text.append(symbol(value));
    } else if (value instanceof List<?> list) {
      text.append(LIST);
      list.forEach(this::write);
      text.append(END);
    } else if (value instanceof Set<?> set) {
      write(set.stream().sorted(Comparator.comparing(Object::toString)).toList());
    } else if (value instanceof Map<?, ?> map) {
      text.append(MAP);
      (map.size() < 2 ? map : new TreeMap<>(map))
          .forEach(
              (key, each) -> {
                write(key);
                write(each);
              });
      text.append(END);
    } else {
      writeFields(value);
    }
  }

  private void writeFields(Object value) {
    Shape shape = shapes.get(value.getClass());
    if (shape == null) {
      shape = new Shape(symbol(value.getClass()), readersOf(value.getClass()));
      shapes.put(value.getClass(), shape);
    }
    text.append(shape.symbol());
    for (int at = 0; at < shape.fields().size(); at++) {
      write(shape.fields().get(at).apply(value));
    }
  }

  private char symbol(Object value) {
    Character symbol = symbols.get(value);
    if (symbol == null) {
      symbol = (char) (NUMBER + 1 + symbols.size());
      symbols.put(value, symbol);
    }
    return symbol;
  }

  private List<Function<Object, Object>> readersOf(Class<?> type) {
    if (!type.getName().startsWith("dev.roundtrip.")) {
      throw new IllegalStateException("Say in Signature how much of a " + type + " counts");
    }
    List<Function<Object, Object>> all = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && !omitted.contains(field)) {
        field.setAccessible(true);
        all.add(replaced.getOrDefault(field, owner -> read(field, owner)));
      }
    }
    return all;
  }

  private static Object read(Field field, Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Field field(Class<?> type, String name) {
    try {
      return type.getDeclaredField(name);
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(type + " has no field " + name, e);
    }
  }
}
