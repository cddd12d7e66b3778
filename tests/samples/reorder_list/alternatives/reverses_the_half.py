def reorder(head):
    middle = fast = head
    while fast and fast.next and fast.next.next:
        middle, fast = middle.next, fast.next.next
    if not middle:
        return
    rest, back, middle.next = middle.next, None, None
    while rest:
        rest.next, back, rest = back, rest, rest.next
    while back:
        later, earlier = head.next, back.next
        head.next, back.next, back.visited = back, later, True
        head, back = later, earlier
