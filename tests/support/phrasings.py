"""An ontology with phrasings of its own."""

CARS = """
:drives a owl:FunctionalProperty ;
    doxa:says "{subject} drives (a|an) {object:car}" ;
    doxa:saysBegan "{subject} traded the {former:car} for (a|an) {object:car}" ;
    doxa:saysEnded "{subject} sold (my|the) {object:car}" ;
    doxa:saysNothing "{subject} drives a Tonka" .
:drivenBy owl:inverseOf :drives ; doxa:says "the {subject:car} belongs to {object:name}" .
:hasMileage doxa:says "the {subject:car} has done {value:number} km" .
:car doxa:words "Volvo | Land Rover | Tonka" .
:place doxa:words "Hobbiton" .
<urn:doxa:location:livesIn> doxa:says "{subject} hangs my hat in {object:place}" .
"""
