languages: [python, java]
forbidden: [java.util.HashMap, java.util.TreeMap]
