"""What most links say. Compression starts from this, which lets a week fit a QR code.

It is part of the link's format: a link cannot be read with any other text here.
"""

_FOODS = (
    "almond apple avocado bacon baking powder balsamic banana basil bay leaf bell pepper black "
    "beans bread crumbs broccoli broth brown sugar cabbage canned carrot cauliflower cayenne "
    "celery cheddar cheese chicken breast chicken thigh chickpea chili powder cilantro cinnamon "
    "coconut milk coriander corn cucumber curry Dijon mustard eggplant feta fillet all-purpose "
    "flour frozen peas ginger green ground beef heavy cream honey kale lemon juice lentil lettuce "
    "lime mayonnaise mozzarella mushroom noodle oats orange oregano Parmesan parsley pasta peanut "
    "pork potato red onion rosemary salmon sausage scallion sesame shrimp smoked paprika sour "
    "cream soy sauce spaghetti spinach stock sweet thyme tofu tomato paste tomatoes tortilla tuna "
    "turkey turmeric vinegar water white rice wine yogurt zucchini"
)
_LINES = (
    ", drained and rinsed|, peeled and |, cut into |, thinly sliced|, finely chopped|, diced|, "
    "grated|, to taste|boneless skinless |1 large |1 medium |2 eggs|1 (15 oz) can |1 lb |8 oz |"
    "1/4 cup |2 cups |1 teaspoon dried |2 tablespoons butter|1 tsp ground cumin|2 tbsp olive oil|"
    "3 cloves garlic, minced|1/2 tsp salt|1/4 tsp black pepper|1 onion, chopped|fresh "
).replace("|", '","')
_RECORDS = (
    '{"device":"","made":"20","week":"20","settings":{"week_start":"sunday","servings":4,'
    '"units":"metric","weekly_budget":0,"welcomed":true},"diet":{"vegetarian":true,"avoid":[""]},'
    '"batches":[{"history":[],"pantry":[{"id":"black-pepper","food":"black-pepper"},{"id":"salt",'
    '"food":"salt"},{"id":"vegetable-oil","food":"vegetable-oil"}]},{"history":[["",1]],"plan":[{'
    '"id":"","slot":["20","dinner"],"recipe_id":"","name":" with ","servings":2,"status":"cooked",'
    '"leftovers_of":"","served":[[0]]}],"cart":[{"id":"","anchor":"20","item":"text:","name":"",'
    '"packs":1,"picked":"20","added_by":"agent"}],"orders":[{"id":"","anchor":"20","placed":"20",'
    '"lines":[["",1,9],["",2,9]],"paid":0}],"extras":[{"id":"","products":[{"id":"","price":9,'
    '"texts":[["",{"name":"","ingredients":[""],"steps":[""],"servings":4,"minutes":30}]],'
    '"gone":[["cart",""],["pantry",""]]}],"partial":true}"gram"],"millilitre"],"bunch"],"gallon"],'
    '"fluid ounce"],"pound"],"expires":"20",null],"expires":"20","frozen":true,"quantity":["1/2",'
    '"ounce"],"expires":"20","estimated":true,"bought_for":"20","picked":"20"},{"id":"'
)

USUAL_WORDS = f"{_FOODS}{_LINES}{_RECORDS}".encode()
