package classeval;

import java.util.Arrays;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.bayes.NaiveBayes;
import weka.core.Instances;
import weka.estimators.Estimator;

/** One of NaiveBayes's estimators, with its latest answers. Probes ask for few distinct values. */
public final class RememberedEstimator extends Estimator {
  private static final long serialVersionUID = 1;
  private static final int MOST_SLOTS = 512;
  /** For all the estimators of a model together. */
  private static final int SLOTS_A_MODEL = 1 << 15;

  private final Estimator estimator;
  private final int slots;
  private transient double[] values;
  private transient double[] answers;

  private RememberedEstimator(Estimator estimator, int slots) {
    this.estimator = estimator;
    this.slots = slots;
  }

  /** Predicts by WEKA's own code, with a copy of the model whose numeric estimators remember. */
  public static Predictor predictorOf(NaiveBayes model, Instances header) throws Exception {
    NaiveBayes copy = (NaiveBayes) AbstractClassifier.makeCopy(model);
    Estimator[][] estimators = Fields.read(copy, "m_Distributions", Estimator[][].class);
    int share = SLOTS_A_MODEL / header.numAttributes() / header.numClasses();
    int slots = Integer.highestOneBit(Math.max(1, Math.min(MOST_SLOTS, share)));
    Predictor predictor = new PlainPredictor(copy, header);
    for (int column = 0; column < estimators.length; column++) {
      if (header.attribute(predictor.attributeIndex(column)).isNumeric()) {
        Estimator[] byClass = estimators[column];
        Arrays.setAll(byClass, c -> new RememberedEstimator(byClass[c], slots));
      }
    }
    return predictor;
  }

  @Override
  public double getProbability(double value) {
    if (values == null) {
      values = new double[slots];
      answers = new double[slots];
      // NaN equals nothing, so an empty slot answers no question.
      Arrays.fill(values, Double.NaN);
    }
    long scattered = Double.doubleToRawLongBits(value) * 0x9E3779B97F4A7C15L;
    int slot = (int) (scattered >>> 55) & (slots - 1);
    if (values[slot] != value) {
      answers[slot] = estimator.getProbability(value);
      values[slot] = value;
    }
    return answers[slot];
  }
}
