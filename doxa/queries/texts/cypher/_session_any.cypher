// Of any session.
o.session > ''
