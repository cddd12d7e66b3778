def is_at_most(secret, number):
    return secret <= number
