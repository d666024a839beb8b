package classeval;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashSet;
import java.util.Set;

/**
 * Stands in for System.err, where WEKA warns, often hundreds of times in one fit. Between listen
 * and take, what a thread prints is kept, each line once. Other threads print as they always did.
 */
public final class Warnings extends OutputStream {
  /** More lines than this are a log that a debug option asked for, and are printed in full. */
  private static final int MOST_LINES = 5;
  private static final int LONGEST_LINE = 2000;

  /** Inherited, because an ensemble may train its members on threads of its own. */
  private static final InheritableThreadLocal<Heard> HEARD = new InheritableThreadLocal<>();

  private final PrintStream terminal;

  private static final class Heard {
    final Set<String> lines = new LinkedHashSet<>();
    final ByteArrayOutputStream unfinished = new ByteArrayOutputStream();
    boolean isPassedOn;
  }

  private Warnings(PrintStream terminal) {
    this.terminal = terminal;
  }

  public static void install() {
    System.setOut(new WithoutMappings(System.err));
    System.setErr(new PrintStream(new Warnings(System.err), true, StandardCharsets.UTF_8));
  }

  /** Each fit of an InputMappedClassifier prints its mapping, which its model's text has too. */
  private static final class WithoutMappings extends PrintStream {
    WithoutMappings(PrintStream terminal) {
      super(terminal, true, StandardCharsets.UTF_8);
    }

    @Override
    public void println(String text) {
      StackWalker.StackFrame caller = StackWalker.getInstance().walk(up -> up.skip(1).findFirst()).orElse(null);
      boolean isMapping = caller != null
          && caller.getClassName().equals("weka.classifiers.misc.InputMappedClassifier")
          && caller.getMethodName().equals("constructMappedInstance");
      if (!isMapping) {
        super.println(text);
      }
    }
  }

  /** False if this thread is listened to already; then it is the outer caller who takes. */
  public static boolean listen() {
    if (HEARD.get() != null) {
      return false;
    }
    HEARD.set(new Heard());
    return true;
  }

  /** Ends the listening, and gives what was heard, with a line break between the lines. */
  public static String take() {
    Heard heard = HEARD.get();
    HEARD.remove();
    synchronized (heard) {
      endLine(heard);
      // For a thread that the fit has left running.
      heard.isPassedOn = true;
      return String.join("\n", heard.lines);
    }
  }

  private static void endLine(Heard heard) {
    String line = heard.unfinished.toString(StandardCharsets.UTF_8).stripTrailing();
    heard.unfinished.reset();
    if (!line.isEmpty()) {
      heard.lines.add(line);
    }
  }

  @Override
  public void write(int value) {
    Heard heard = HEARD.get();
    if (heard == null) {
      terminal.write(value);
      return;
    }
    synchronized (heard) {
      if (heard.isPassedOn) {
        terminal.write(value);
        return;
      }
      heard.unfinished.write(value);
      if (value == '\n' || heard.unfinished.size() > LONGEST_LINE) {
        endLine(heard);
      }
      if (heard.lines.size() > MOST_LINES) {
        heard.lines.forEach(terminal::println);
        heard.lines.clear();
        heard.isPassedOn = true;
      }
    }
  }

  @Override
  public void flush() {
    terminal.flush();
  }
}
