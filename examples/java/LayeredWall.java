import java.util.Arrays;
import org.overrelax.core.api.Answer;
import org.overrelax.core.api.Model;
import org.overrelax.core.problem.Face;

/** The heat lost through a metre of wall: 0.2 m of brick behind 0.1 m of mineral wool. */
public final class LayeredWall {
  private LayeredWall() {}

  public static void main(String[] args) {
    int nx = 30;
    int ny = 100;
    double[] k = new double[nx * ny];
    Arrays.setAll(k, cell -> cell % nx < 20 ? 0.8 : 0.04);

    Answer answer =
        Model.uniform(0.01, nx, ny)
            .k(k)
            .transfer(Face.X_MIN, 8, 20)
            .transfer(Face.X_MAX, 8, -10)
            .solve();

    if (!answer.converged()) {
      throw new IllegalStateException("the solve ended as " + answer.outcome().status());
    }
    System.out.printf("%.3f W/m%n", answer.flux(Face.X_MIN));
  }
}
