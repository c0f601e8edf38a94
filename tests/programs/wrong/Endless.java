// A search that marks nothing, and so calls itself without end.
public class Endless {
    static int search(int cell) {
        return search(1 - cell) + 1;
    }

    public static void main(String[] arguments) {
        System.out.println(search(new java.util.Scanner(System.in).nextInt()));
    }
}
