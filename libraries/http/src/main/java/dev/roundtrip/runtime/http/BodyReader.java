package dev.roundtrip.runtime.http;

import static java.util.Objects.requireNonNull;

import dev.roundtrip.api.Id;
import dev.roundtrip.api.Range;
import dev.roundtrip.api.Text;
import dev.roundtrip.base.Json;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a request's record from its fields. A component is required unless it is nullable, and its
 * annotations bound it. Each record is looked at once, so a request pays for no reflection but the
 * constructor's call.
 */
final class BodyReader {
  private static final ClassValue<BodyReader> READERS =
      new ClassValue<>() {
        @Override
        protected BodyReader computeValue(Class<?> type) {
          return new BodyReader(type);
        }
      };

  @FunctionalInterface
  private interface FieldReader {
    @Nullable Object read(Fields fields);
  }

  private final String[] names;
  private final List<FieldReader> readers;
  private final Constructor<?> constructor;

  private BodyReader(Class<?> type) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    names = components.stream().map(RecordComponent::getName).toArray(String[]::new);
    readers = components.stream().map(BodyReader::readerOf).toList();
    try {
      constructor =
          type.getDeclaredConstructor(
              components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new));
      constructor.setAccessible(true);
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(type + " has no canonical constructor", e);
    }
  }

  static BodyReader of(Class<?> type) {
    return READERS.get(type);
  }

  static boolean optional(RecordComponent component) {
    return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
  }

  Fields parse(byte[] json) {
    return Fields.parse(json, names);
  }

  Object read(Fields fields) {
    @Nullable Object[] values = new Object[names.length];
    for (int at = 0; at < values.length; at++) {
      values[at] = readers.get(at).read(fields);
    }
    try {
      return constructor.newInstance(values);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Could not make a " + constructor.getName(), e);
    }
  }

  private static FieldReader readerOf(RecordComponent component) {
    String name = component.getName();
    FieldReader given = valueReaderOf(component, name, component.getType());
    return optional(component) ? fields -> fields.has(name) ? given.read(fields) : null : given;
  }

  private static FieldReader valueReaderOf(RecordComponent component, String name, Class<?> type) {
    if (type == String.class) {
      return textReaderOf(component, name);
    } else if (type == long.class || type == Long.class) {
      Range range = rangeOf(component);
      return fields -> fields.wholeNumber(name, range.min(), range.max());
    } else if (type == boolean.class || type == Boolean.class) {
      return fields -> fields.flag(name);
    } else if (type == BigDecimal.class) {
      return fields -> fields.decimal(name);
    } else if (type.isEnum()) {
      Map<String, Object> choices = new LinkedHashMap<>();
      for (Object each : type.getEnumConstants()) {
        choices.put(Json.MAPPER.convertValue(each, String.class), each);
      }
      return fields -> fields.choice(name, choices);
    } else if (type.isRecord()) {
      BodyReader nested = of(type);
      return fields -> nested.read(fields.object(name, nested.names));
    } else if (type == List.class) {
      Range range = rangeOf(component);
      BodyReader item = of(typeArgument(component, 0));
      return fields ->
          fields.objects(name, (int) range.min(), (int) range.max(), item.names).stream()
              .map(item::read)
              .toList();
    } else if (type == Map.class && typeArgument(component, 1) == BigDecimal.class) {
      return fields -> fields.map(name, Fields::decimal);
    } else if (type == Map.class && typeArgument(component, 1) == String.class) {
      return fields -> fields.map(name, (map, key) -> map.text(key, Text.USUAL_MAX));
    }
    throw new IllegalStateException("A request cannot hold " + component);
  }

  private static FieldReader textReaderOf(RecordComponent component, String name) {
    if (component.isAnnotationPresent(Id.class)) {
      return fields -> fields.id(name);
    }
    Text text = component.getAnnotation(Text.class);
    int max = text == null ? Text.USUAL_MAX : text.max();
    if (text != null && text.keepsEmpty()) {
      return fields -> "".equals(fields.value(name).textValue()) ? "" : fields.text(name, max);
    }
    return optional(component)
        ? fields -> fields.optionalText(name, max)
        : fields -> fields.text(name, max);
  }

  private static Range rangeOf(RecordComponent component) {
    return requireNonNull(component.getAnnotation(Range.class), component + " needs a @Range");
  }

  private static Class<?> typeArgument(RecordComponent component, int at) {
    return (Class<?>) ((ParameterizedType) component.getGenericType()).getActualTypeArguments()[at];
  }
}
