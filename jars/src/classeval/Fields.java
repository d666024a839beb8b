package classeval;

import java.lang.reflect.Field;

/** Reads the state of a fitted model that WEKA offers no getter for. */
final class Fields {
  private Fields() {}

  static <T> T read(Object owner, String name, Class<T> type) throws ReflectiveOperationException {
    return type.cast(open(owner.getClass(), name).get(owner));
  }

  static Field open(Class<?> owner, String name) throws NoSuchFieldException {
    Field field = owner.getDeclaredField(name);
    field.setAccessible(true);
    return field;
  }
}
