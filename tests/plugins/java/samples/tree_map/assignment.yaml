languages: [java]
