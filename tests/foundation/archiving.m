// Archives, property lists and JSON.
#include "support/witness.h"

static int living_nodes;

@interface Node : NSObject <NSCoding>
@property (copy) NSString* name;
@property NSArray<Node*>* children;
@property (weak) Node* parent;
@end

@implementation Node

- (instancetype)init {
  living_nodes++;
  return [super init];
}

- (void)dealloc {
  living_nodes--;
}

- (void)encodeWithCoder:(NSCoder*)coder {
  if (coder.allowsKeyedCoding) {
    [coder encodeObject:_name forKey:@"name"];
    [coder encodeObject:_children forKey:@"children"];
    [coder encodeConditionalObject:_parent forKey:@"parent"];
  } else {
    [coder encodeObject:_name];
    [coder encodeObject:_children];
    [coder encodeConditionalObject:_parent];
  }
}

- (instancetype)initWithCoder:(NSCoder*)coder {
  self = [self init];
  const BOOL keyed = coder.allowsKeyedCoding;
  _name = keyed ? [coder decodeObjectForKey:@"name"] : [coder decodeObject];
  _children = keyed ? [coder decodeObjectForKey:@"children"] : [coder decodeObject];
  _parent = keyed ? [coder decodeObjectForKey:@"parent"] : [coder decodeObject];
  return self;
}

@end

// The root has one child, twice.
static Node* new_tree(void) {
  Node *root = [Node new], *child = [Node new];
  root.name = @"the root of the tree";
  root.children = @[ child, child ];
  child.name = @"leaf";
  child.parent = root;
  return root;
}

static void check_round_trip(Class archiver, Class unarchiver) {
  __block NSData* archive;
  __block Node* root;
  in_dead_frame(^{
    archive = [archiver archivedDataWithRootObject:new_tree()];
  });
  CHECK_EQ(living_nodes, 0);
  in_dead_frame(^{
    root = [unarchiver unarchiveObjectWithData:archive];
  });
  CHECK_EQ(living_nodes, 2);
  in_dead_frame(^{
    CHECK_STR(root.name.UTF8String, "the root of the tree");
    CHECK_STR(root.children[0].name.UTF8String, "leaf");
    CHECK(root.children[0] == root.children[1]);
    CHECK(root.children[0].parent == root);
    root = nil;
  });
  CHECK_EQ(living_nodes, 0);
}

TEST(keyed_archive) { check_round_trip(NSKeyedArchiver.class, NSKeyedUnarchiver.class); }

TEST(sequential_archive) { check_round_trip(NSArchiver.class, NSUnarchiver.class); }

static NSDictionary* record(void) {
  return @{@"name" : @"Ada Lovelace", @"scores" : @[ @1, @2.5 ], @"nested" : @{@"a" : @"b"}};
}

TEST(property_lists) {
  for (NSNumber* format in
       @[ @(NSPropertyListXMLFormat_v1_0), @(NSPropertyListBinaryFormat_v1_0) ]) {
    NSData* data = [NSPropertyListSerialization dataWithPropertyList:record()
                                                              format:format.unsignedIntValue
                                                             options:0
                                                               error:NULL];
    CHECK([[NSPropertyListSerialization propertyListWithData:data options:0 format:NULL
                                                       error:NULL] isEqual:record()]);
  }
}

TEST(json) {
  NSData* data = [NSJSONSerialization dataWithJSONObject:record() options:0 error:NULL];
  CHECK([[NSJSONSerialization JSONObjectWithData:data options:0 error:NULL] isEqual:record()]);
}

TEST(error_outlives_its_pool) {
  __block NSError* kept;
  in_dead_frame(^{
    NSError* error;
    NSData* broken = [@"{\"a\": " dataUsingEncoding:NSUTF8StringEncoding];
    CHECK(![NSJSONSerialization JSONObjectWithData:broken options:0 error:&error]);
    kept = error;
  });
  CHECK([kept.domain isEqualToString:NSCocoaErrorDomain]);
}
