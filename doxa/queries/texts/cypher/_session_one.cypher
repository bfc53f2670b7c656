// Of one session.
o.session = $session
